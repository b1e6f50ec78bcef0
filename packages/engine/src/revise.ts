import {
  type ContextDocument,
  invalidRequest,
  type Job,
  type RunOptions,
  type RunResult,
  type RunSpec,
  type StartedRun,
} from "@hermes-action/base";
import type {
  ApprovalContent,
  ApprovalRecord,
  ApprovalSpec,
  JobRecord,
  JobSpec,
  Origin,
  Store,
} from "@hermes-action/jobs";
import { detectRisks, readNesting } from "@hermes-action/policy";
import { assertStillAllowed } from "./approval/recheck.js";
import { assertWithinBudget } from "./budget/stop.js";
import { madeCalls } from "./calls/made.js";
import { deciderOf } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { onPending } from "./decide.js";
import { runSpecOf } from "./resolve/run-spec.js";
import { assertQueueUsable, prepareStored } from "./run/prepare.js";
import { plannedResult } from "./run/result.js";
import { runHere } from "./run-job.js";
import { describeActions } from "./views/actions.js";
import { jobView } from "./views/jobs.js";

type Earlier = Pick<RunSpec, "request" | "context" | "draft"> & Omit<ApprovalSpec, "policy"> & { round?: number };

function earlierRequest(store: Store, id: string, { subject }: ApprovalContent): Earlier {
  if (subject.kind === "task") return { ...subject.run, preparation: subject.preparation, execution: subject.run };
  if (subject.kind === "calls" && subject.rehearsed) {
    const { request, approval, round } = subject.rehearsed;
    const { parentJobId = "" } = store.approvals.find(id);
    const context = [...subject.rehearsed.context, ...madeCalls(store, parentJobId)];
    return { request, context, ...approval, draft: describeActions(store, id), round: round > 1 ? round : undefined };
  }
  const what = subject.kind === "skill" ? "A change to a skill" : "A tool call";
  throw invalidRequest(
    `${what} cannot be revised.`,
    `Approve${subject.kind === "calls" ? ", edit" : ""} or reject it.`,
  );
}

/** The note joins the request, so that the next approver sees it and the approved run does not contradict it. */
function revisedDraft(context: ConfigContext, store: Store, id: string, note: string): JobSpec {
  const content = store.approvals.pendingContent(id);
  store.approvals.assertDecidable(id);
  assertQueueUsable(context);
  assertStillAllowed(context, content);
  const { policy, environment } = content;
  const earlier = earlierRequest(store, id, content);
  const request = `${earlier.request}\n\nRevision (it overrides the above): ${note}`;
  const relabel = ({ decision, settings }: RunOptions): RunOptions => ({
    decision: { ...decision, detectedRisks: detectRisks(request) },
    settings,
  });
  const approval = { policy, preparation: relabel(earlier.preparation), execution: relabel(earlier.execution) };
  const { draft, round } = earlier;
  const rejected: ContextDocument[] =
    draft === undefined ? [] : [{ kind: "rejected-draft", name: "draft", text: draft }];
  return {
    run: runSpecOf(approval.preparation, { request, context: [...earlier.context, ...rejected] }),
    ...{ approval, policy, round },
    environment: { ...environment, depth: Math.max(readNesting(context.env).depth, environment.depth) },
    warnings: [],
  };
}

/** A person asks for it, so it no longer depends on a job from inside which the request came. */
const originOf = ({ origin }: ApprovalRecord): Origin => ({ ...origin, within: undefined });

/** Makes a new draft and approval from what an approval froze. That is rejected only once the revision has gone well. */
export function revise(context: ConfigContext, { id, note }: { id: string; note: string }): Promise<RunResult> {
  return onPending(context, id, async (store, approval) => {
    const spec = revisedDraft(context, store, approval.id, note);
    return runHere(context, store, {
      origin: originOf(approval),
      spec,
      prepared: await prepareStored(spec, store.directory, context.signal),
      revises: { approvalId: approval.id, by: deciderOf(context) },
    });
  });
}

function queueRevision(context: ConfigContext, store: Store, approval: ApprovalRecord, spec: JobSpec): JobRecord {
  return store.atomically(() => {
    store.approvals.assertDecidable(approval.id);
    const job = store.jobs.enqueue(originOf(approval), spec, context.config.jobs.max_queued);
    store.jobs.note(job.id, { revises: { approvalId: approval.id, by: deciderOf(context) } });
    return job;
  });
}

/** The same for a person who is not waiting at a terminal: the new draft is a queued job. */
export function reviseInQueue(context: ConfigContext, { id, note }: { id: string; note: string }): Promise<Job> {
  return onPending(context, id, (store, approval) =>
    jobView(queueRevision(context, store, approval, revisedDraft(context, store, approval.id, note))),
  );
}

/** The same for a person who waits on another machine. */
export function startRevision(context: ConfigContext, { id, note }: { id: string; note: string }): Promise<StartedRun> {
  return onPending(context, id, async (store, approval) => {
    const spec = revisedDraft(context, store, approval.id, note);
    const planned = plannedResult(await prepareStored(spec, store.directory));
    store.pause.assertAbsent();
    assertWithinBudget(context.env, store, spec.run.settings);
    return { jobId: queueRevision(context, store, approval, spec).id, repeated: false, planned };
  });
}
