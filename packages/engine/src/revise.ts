import { BridgeError, type ContextDocument, type Job, type RunOptions, type RunResult } from "@hermes-action/base";
import type { JobSpec, Store } from "@hermes-action/jobs";
import { detectRisks, readNesting } from "@hermes-action/policy";
import { assertStillAllowed } from "./approval/recheck.js";
import { deciderOf } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { onPending } from "./decide.js";
import { runSpecOf } from "./resolve/run-spec.js";
import { assertQueueUsable, prepareStored } from "./run/prepare.js";
import { runHere } from "./run-job.js";
import { jobView } from "./views/jobs.js";

/** The note joins the request, so that the next approver sees it and the approved run does not contradict it. */
function revisedDraft(context: ConfigContext, store: Store, id: string, note: string): JobSpec {
  const content = store.approvals.pendingContent(id);
  assertQueueUsable(context);
  assertStillAllowed(context, content);
  const { subject, policy, environment } = content;
  if (subject.kind !== "task") {
    const what = subject.kind === "skill" ? "A change to a skill" : "A tool call";
    throw new BridgeError("invalid_request", `${what} cannot be revised.`, "Approve or reject it.");
  }
  const { run } = subject;
  const request = `${run.request}\n\nRevision (it overrides the above): ${note}`;
  const relabel = ({ decision, settings }: RunOptions): RunOptions => ({
    decision: { ...decision, detectedRisks: detectRisks(request) },
    settings,
  });
  const approval = { policy, preparation: relabel(subject.preparation), execution: relabel(run) };
  const rejected: ContextDocument[] =
    run.draft === undefined ? [] : [{ kind: "rejected-draft", name: "draft", text: run.draft }];
  return {
    run: runSpecOf(approval.preparation, { request, context: [...run.context, ...rejected] }),
    approval,
    environment: { ...environment, depth: Math.max(readNesting(context.env).depth, environment.depth) },
    warnings: [],
  };
}

/** Rejects an approval, and makes a new draft and approval from what it froze. */
export function revise(context: ConfigContext, { id, note }: { id: string; note: string }): Promise<RunResult> {
  return onPending(context, id, async (store, approval) => {
    const spec = revisedDraft(context, store, approval.id, note);
    const prepared = await prepareStored(spec, store.directory, context.signal);
    const beforeAccepting = (): void => void store.approvals.reject(approval.id, deciderOf(context));
    const result = await runHere(context, store, { origin: approval.origin, spec, prepared, beforeAccepting });
    const lost = `The approval ${approval.id} is rejected, and no new one took its place. Make the request again.`;
    return result.approvalId ? result : { ...result, warnings: [...result.warnings, lost] };
  });
}

/** The same for a person who is not waiting at a terminal: the new draft is a queued job. */
export function reviseInQueue(context: ConfigContext, { id, note }: { id: string; note: string }): Promise<Job> {
  return onPending(context, id, (store, approval) => {
    const spec = revisedDraft(context, store, approval.id, note);
    return store.atomically(() => {
      store.approvals.reject(approval.id, deciderOf(context));
      const job = store.jobs.enqueue(approval.origin, spec, context.config.jobs.max_queued);
      store.approvals.noteRevision(approval.id, job.id);
      return jobView(job);
    });
  });
}
