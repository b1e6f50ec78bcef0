import { type ContextDocument, clipToBytes } from "@hermes-action/base";
import type { Store } from "@hermes-action/jobs";
import { argumentsAsData } from "@hermes-action/runtime/hook";

const MAX_RESULT_BYTES = 8000;

/** What a job has done, for the rehearsal that goes on from it or revises it. */
export function madeCalls(store: Store, jobId: string): ContextDocument[] {
  const made = store.actions.ofJob(jobId).filter(({ startedAt }) => startedAt !== undefined);
  const receipts = made.map(({ server, tool, args = "{}", status, result = "" }) => ({
    ...{ server, tool, args: argumentsAsData(args), status },
    result: clipToBytes(result, MAX_RESULT_BYTES),
  }));
  const text = `These calls of yours have now been made. Go on from their results, and do not repeat them.\n${JSON.stringify(receipts, null, 2)}`;
  return made.length > 0 ? [{ kind: "receipts", name: "receipts", text }] : [];
}
