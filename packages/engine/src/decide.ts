// Step 5 of a request: a person says yes or no, in one transaction.
import { type Approval, BridgeError, isRecord, type Job } from "@hermes-action/base";
import { type ApprovalContent, type ApprovalRecord, runOf, type Store } from "@hermes-action/jobs";
import { isInsideHermes } from "@hermes-action/policy";
import { assertStillAllowed } from "./approval/recheck.js";
import { assertAuditWritable, auditingRefusal, deciderOf } from "./context/audit.js";
import { type ConfigContext, type Context, visibleTo } from "./context/context.js";
import { assertQueueUsable, prepareStored } from "./run/prepare.js";
import { approvalView } from "./views/approvals.js";
import { jobView } from "./views/jobs.js";
import { startWorker } from "./worker.js";

const insideHermes = (): BridgeError =>
  new BridgeError(
    "nested_call",
    "An approval cannot be given from inside Hermes.",
    "A person must decide. Tell them the approval's id.",
  );

/** Hands a pending approval to `decide`. Every refusal on the way is audited against that approval. */
export function onPending<T>(
  context: Context,
  id: string,
  decide: (store: Store, approval: ApprovalRecord) => T | Promise<T>,
): Promise<T> {
  return auditingRefusal(context, async (target) => {
    const store = await context.store();
    const approval = store.approvals.find(id, visibleTo(context));
    Object.assign(target, { origin: approval.origin, summary: approval.summary, approvalId: approval.id });
    store.approvals.assertPending(approval.id);
    return decide(store, approval);
  });
}

function assertSomeoneWouldAct(store: Store, id: string, { subject }: ApprovalContent): void {
  if (subject.kind === "skill" || runOf(subject) || store.approvals.isHeld(store.approvals.find(id))) return;
  const message = "This call is no longer held, and only the Hermes that held it could make it.";
  throw new BridgeError("invalid_request", message, "Have Hermes try again, and approve it while it is held.");
}

/** Everything that can be known to go wrong is checked first, so that a yes is not used up for nothing. */
async function assertApprovable(
  context: ConfigContext,
  store: Store,
  approval: ApprovalRecord,
): Promise<ApprovalContent> {
  if (isInsideHermes(context.env)) throw insideHermes();
  const content = store.approvals.pendingContent(approval.id);
  assertQueueUsable(context);
  assertStillAllowed(context, content, deciderOf(context).channel);
  assertAuditWritable(approval.origin);
  assertSomeoneWouldAct(store, approval.id, content);
  // A call that is still held is made by the Hermes that waits for it.
  const run = store.approvals.isHeld(approval) ? undefined : runOf(content.subject);
  if (run) await prepareStored({ run, environment: content.environment }, store.directory, context.signal);
  return content;
}

/** Throws if a yes from this caller's channel would be refused. It comes before a person is asked. */
export function review(context: ConfigContext, { id }: { id: string }): Promise<Approval> {
  return onPending(context, id, async (store, approval) => {
    await assertApprovable(context, store, approval);
    return approvalView(approval);
  });
}

export function approve(context: ConfigContext, { id }: { id: string }): Promise<{ approval: Approval; job?: Job }> {
  return onPending(context, id, async (store, pending) => {
    const content = await assertApprovable(context, store, pending);
    if (runOf(content.subject)) startWorker(store);
    const { approval, job } = store.atomically(() => {
      store.approvals.assertPending(pending.id);
      assertSomeoneWouldAct(store, pending.id, content);
      return store.approvals.approve(pending.id, deciderOf(context));
    });
    return { approval: approvalView(approval), ...(job && { job: jobView(job) }) };
  });
}

/** Anyone who can see an approval may say no. */
export function reject(context: Context, { id }: { id: string }): Promise<Approval> {
  return onPending(context, id, (store, approval) =>
    approvalView(store.approvals.reject(approval.id, deciderOf(context))),
  );
}

/** Records that a person was asked, or could not be, and did not say yes. It throws that refusal. */
export function decline(
  context: Context,
  { id, message, hint }: { id: string; message: string; hint: string },
): Promise<never> {
  return onPending(context, id, () => {
    throw new BridgeError("confirmation_required", message, hint);
  });
}

/** Audits and throws the refusal of a method that the caller's role lacks; for a decision, against its approval. */
export function refuseRole(context: Context, method: string, input: unknown): Promise<never> {
  const { role } = context.caller;
  const error = new BridgeError(
    "not_allowed",
    `A caller with the role ${role} may not call ${method}.`,
    "Ask a person to do it.",
  );
  if (method !== "approvals.approve" || !isRecord(input)) return auditingRefusal(context, () => Promise.reject(error));
  return onPending(context, String(input.id), () => Promise.reject(role === "hermes" ? insideHermes() : error));
}
