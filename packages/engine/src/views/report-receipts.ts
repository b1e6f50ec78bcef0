// Receipts for a message with little room, whose reader has no terminal at hand.
import { type Action, clipToBytes, describeOutcome, shortId, visibleLine } from "@hermes-action/base";
import { headingOf } from "./actions.js";

const ROOM = 2400;
const MAX_RESULT_BYTES = 200;

/** Hermes saw the result of a local call that passed, and a task makes dozens. */
const isRoutine = ({ status, approvalId, server }: Action): boolean => status === "done" && !approvalId && !server;

/** What is left out last comes first. */
function rankOf(action: Action): number {
  if (["unknown", "started", "failed", "blocked"].includes(action.status)) return 0;
  if (isRoutine(action)) return 3;
  return action.status === "done" ? 1 : 2;
}

function entryOf(action: Action): string {
  const { id, status, position, startedAt, result = "" } = action;
  const line = `${position ? `${position}.` : "-"} ${describeOutcome(action)}: ${headingOf(action)}`;
  if (status === "unknown")
    return `${line}\n   Look for it from ${startedAt} on. Its arguments: hermes-action actions show ${shortId(id)}`;
  const start = clipToBytes(result.trim(), MAX_RESULT_BYTES);
  if (start === "" || isRoutine(action)) return line;
  return `${line}\n   | ${visibleLine(start)}${start === result.trim() ? "" : "…"}`;
}

/** Such as `2 done, 1 failed`. */
function tally(receipts: readonly Action[]): string {
  const states = receipts.map(({ status }) => status);
  return [...new Set(states)].map((state) => `${states.filter((one) => one === state).length} ${state}`).join(", ");
}

/** In order, each with the start of its result. Those that do not fit are counted. */
export function reportReceipts(receipts: readonly Action[], room = ROOM): string {
  let used = 0;
  const shown = new Set(
    receipts
      .toSorted((one, other) => rankOf(one) - rankOf(other))
      .filter((action, index) => {
        used += entryOf(action).length + 1;
        return index === 0 || used <= room;
      }),
  );
  const rest = receipts.filter((action) => !shown.has(action));
  const more = rest.length > 0 ? [`And ${rest.length} more: ${tally(rest)}. See hermes-action actions list`] : [];
  return [...receipts.filter((action) => shown.has(action)).map(entryOf), ...more].join("\n");
}
