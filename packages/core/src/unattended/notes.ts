import type { Mode } from "@hermes-action/base";
import { type ApprovalRecord, isFinished, type JobRecord, type Store } from "@hermes-action/jobs";
import { withPreview } from "../consent/approvals.js";
import { actorOf, auditingRefusal } from "../record/audit.js";
import { atDesk } from "../record/desk.js";
import { type Approval, type Job, type JobResult, jobView, resultView } from "../record/views.js";
import { parseAgentRequest } from "../resolve/request.js";
import { termsOf } from "../resolve/terms.js";
import { enqueue, resolveWork } from "../run/queue.js";
import type { Scope } from "../scope.js";

const RECENT_JOBS = 1000;

/** All that a note may choose. */
export interface NoteRequest {
  prompt: string;
  preset?: string;
  mode?: Mode;
  context: readonly { name: string; text: string }[];
  idempotencyKey: string;
}

/** Whatever the config trusts, a note gets no yolo, and its execute only prepares. */
export function submit(scope: Scope, note: NoteRequest): Promise<Job> {
  return auditingRefusal(scope, async (subject) => {
    const { prompt, preset, mode = scope.config.defaults.mode, context, idempotencyKey } = note;
    const request = parseAgentRequest({
      ...{ prompt, preset, idempotencyKey, contextText: context },
      mode: mode === "execute" ? "request-approval" : mode,
      yolo: false,
      workspace: false,
    });
    const resolved = await resolveWork(scope, request, "queue", subject);
    const consent = resolved.consent && { ...resolved.consent, ...termsOf(scope, { unattended: true }) };
    return (await atDesk(scope, (desk) => enqueue(desk, request, { ...resolved, consent }, subject.origin))).job;
  });
}

/** Puts a refusal that the caller has decided on into the audit log. */
export function noteRefusal(scope: Scope, error: unknown): Promise<void> {
  return auditingRefusal(scope, () => Promise.reject(error)).catch(() => {});
}

/** What a key has started, whatever has become of the request since. */
export function recall(scope: Scope, key: string): Promise<{ kind: string; id: string } | undefined> {
  return atDesk(scope, ({ store }) => store.keys.find({ principal: scope.principal, key }));
}

/** A draft leads to an approval, and that to the approved job or to a revised draft. This is the end of that chain. */
function latest(store: Store, id: string): { job: JobRecord; approval?: ApprovalRecord } {
  const job = store.jobs.find(id);
  if (job.approved || !job.approvalId) return { job };
  const approval = store.approvals.find(job.approvalId);
  const { principal, requestId } = job.origin;
  const revision =
    approval.status === "rejected"
      ? store.jobs.list({ principal, limit: RECENT_JOBS }).find(({ origin }) => origin.requestId === requestId)
      : undefined;
  const next = approval.jobId ?? revision?.id ?? job.id;
  return next === job.id ? { job, approval } : latest(store, next);
}

/** `job` has no output once that is erased. `approval` is the one that stands, or stood, between it and the action. */
export function follow(scope: Scope, jobId: string): Promise<{ job: JobResult; approval?: Approval }> {
  return atDesk(scope, (desk) => {
    const { job, approval } = latest(desk.store, jobId);
    const report = desk.store.content.report(job.id);
    return {
      job: report ? resultView(job, report) : jobView(job),
      approval: approval && withPreview(desk, approval.id),
    };
  });
}

/** Stops a request that no person has said yes to, and returns whether it did. One that has a yes is left to finish. */
export function withdraw(scope: Scope, jobId: string): Promise<boolean> {
  return atDesk(scope, ({ store }) =>
    store.atomically(() => {
      const { job, approval } = latest(store, jobId);
      if (approval?.status === "awaiting_approval") store.approvals.reject(approval.id, actorOf(scope));
      else if (!job.approved && !isFinished(job.status)) store.cancel(job.id, actorOf(scope));
      else return false;
      return true;
    }),
  );
}
