import { type ErrorCode, hasCode } from "@hermes-action/base";
import { type Client, submitJob } from "@hermes-action/core/internal";
import type { NoteContext } from "./context.js";
import type { NoteRequest } from "./note.js";
import { mayHaveActed } from "./receipts.js";
import type { Entry } from "./taken-notes.js";

export type Work = NonNullable<Entry["work"]>;

/** Refusals for what the note itself asks. Any other is the host's, and may pass. */
const NOTES_OWN: readonly ErrorCode[] = [
  "invalid_request",
  "unknown_preset",
  "unknown_pipeline",
  "banned_provider",
  "invalid_context",
  "invalid_attachment",
  "context_too_large",
  "prompt_too_large",
  "idempotency_conflict",
];

export const isNotesFault = (error: unknown): boolean => hasCode(error, ...NOTES_OWN);

const keyOf = ({ id }: Entry): string => `inbox:${id}`;

/** What was started for an entry without that being noted. */
export async function startedEarlier(client: Client, entry: Entry): Promise<Work | undefined> {
  const found = await client.call("requests.find", { idempotencyKey: keyOf(entry) });
  return found ? { kind: found.kind === "run" ? "run" : "job", id: found.id } : undefined;
}

export async function start(
  client: Client,
  entry: Entry,
  { prompt, preset, pipeline, mode }: NoteRequest,
  { documents: context, files }: NoteContext,
): Promise<Work> {
  const shared = { mode, idempotencyKey: keyOf(entry) };
  const request = { prompt, preset, contextText: context, attachData: files.length > 0 ? files : undefined, ...shared };
  if (pipeline === undefined) return { kind: "job", id: (await submitJob(client, request)).id };
  return {
    kind: "run",
    id: (await client.call("pipelines.start", { name: pipeline, input: prompt, context, ...shared })).id,
  };
}

/** Stops the work of a replaced version, unless a person has said yes to some of it. Returns whether it did. */
export async function withdraw(client: Client, { kind, id }: Work): Promise<boolean> {
  if (kind === "job") return (await client.call("requests.withdraw", { id })).withdrawn;
  const { steps, finishedAt } = await client.call("pipelines.get", { id });
  const approvals = await Promise.all(
    steps.flatMap(({ approvalId }) => (approvalId ? client.call("approvals.get", { id: approvalId }) : [])),
  );
  if (finishedAt || approvals.some(({ status }) => status === "approved")) return false;
  // A step that is in a later round names only that round's approval.
  if (steps.some(({ receipts = [] }) => receipts.some((one) => one.approvalId && mayHaveActed(one)))) return false;
  await client.call("pipelines.cancel", { id });
  return true;
}
