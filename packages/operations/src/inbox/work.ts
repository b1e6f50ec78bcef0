import { BridgeError, type ErrorCode } from "@hermes-action/base";
import type { HostBridge } from "@hermes-action/core/internal/host";
import type { Entry } from "./ledger.js";
import type { Order } from "./note.js";

export type Work = NonNullable<Entry["work"]>;

/** Refusals for what the note itself asks. Any other is the host's, and may pass. */
const NOTES_OWN: readonly ErrorCode[] = [
  "invalid_request",
  "unknown_preset",
  "unknown_pipeline",
  "banned_provider",
  "invalid_context",
  "context_too_large",
  "prompt_too_large",
  "idempotency_conflict",
];

export const isNotesFault = (error: unknown): boolean => error instanceof BridgeError && NOTES_OWN.includes(error.code);

const keyOf = ({ id }: Entry): string => `inbox:${id}`;

/** What was started for an entry without that being noted. */
export async function startedEarlier(bridge: HostBridge, entry: Entry): Promise<Work | undefined> {
  const found = await bridge.notes.recall(keyOf(entry));
  return found && { kind: found.kind === "run" ? "run" : "job", id: found.id };
}

export async function start(
  bridge: HostBridge,
  entry: Entry,
  { prompt, preset, pipeline, mode }: Order,
  context: readonly { name: string; text: string }[],
): Promise<Work> {
  const shared = { mode, context, idempotencyKey: keyOf(entry) };
  if (pipeline === undefined) return { kind: "job", id: (await bridge.notes.submit({ prompt, preset, ...shared })).id };
  return {
    kind: "run",
    id: (await bridge.pipelines.start({ name: pipeline, input: prompt, from: "inbox", ...shared })).id,
  };
}

/** Stops the work of a replaced version, unless a person has said yes to some of it. Returns whether it did. */
export async function withdraw(bridge: HostBridge, { kind, id }: Work): Promise<boolean> {
  if (kind === "job") return bridge.notes.withdraw(id);
  const { steps, finishedAt } = await bridge.pipelines.get(id);
  const approvals = await Promise.all(
    steps.flatMap(({ approvalId }) => (approvalId ? bridge.approvals.get(approvalId) : [])),
  );
  if (finishedAt || approvals.some(({ status }) => status === "approved")) return false;
  await bridge.pipelines.cancel(id);
  return true;
}
