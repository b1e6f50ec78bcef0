// Actions as text. Their arguments and results come from a model and from other people's servers.
import { type Action, describeOutcome, shortId, visibleLine } from "@hermes-action/base";

const RESULT_CHARACTERS = 300;

function clip(text: string, limit: number): string {
  const characters = [...visibleLine(text.slice(0, 2 * limit + 2))];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : characters.join("");
}

/** Once its arguments are erased, only the tool's name is left. */
export function headingOf({ summary, server, tool }: Action, limit = 400): string {
  return clip(summary ?? [server, tool].filter(Boolean).join(" "), limit);
}

export const countActions = (count: number): string => (count === 1 ? "this 1 action" : `these ${count} actions`);

/** Whether it has ended in any other way than being made. */
export const fellShort = ({ status }: Action): boolean => !["proposed", "approved", "started", "done"].includes(status);

/**
 * A line for each, with the tool's error or the approver's reason below it. The numbers are those that `--only` and
 * `--set` take, so an action from outside the last approval has none. `justShown` spares repeating what is on screen.
 */
export function formatReceipts(receipts: readonly Action[], { justShown = false } = {}): string {
  const numbered = receipts.findLast(({ approvalId }) => approvalId)?.approvalId;
  const lines = receipts.flatMap((action, index) => {
    const { id, status, position, approvalId, result, allowedBy } = action;
    const number = numbered === undefined ? index + 1 : approvalId === numbered ? position : undefined;
    const outcome = `${number ? `${number}.` : " -"} ${visibleLine(describeOutcome(action))}`;
    if (justShown && status === "done") return outcome;
    const said = fellShort(action) && result ? [`   | ${clip(result, RESULT_CHARACTERS)}`] : [];
    // Nobody was asked, so the line says what allowed it.
    const grantId = allowedBy?.match(/^grant:(.+)/)?.[1];
    const granted = grantId ? [`   Allowed by the grant ${shortId(grantId)}.`] : [];
    return [`${outcome}: ${headingOf(action)} [${shortId(id)}]`, ...said, ...granted];
  });
  return lines.map((line) => `${line}\n`).join("");
}
