// Step 5 of a request: a person says yes or no, in one transaction.
import { type Approval, BridgeError, compact, invalidRequest, isRecord, type Job } from "@hermes-action/base";
import { type ApprovalContent, type ApprovalRecord, runOf, type Store } from "@hermes-action/jobs";
import { isInsideHermes } from "@hermes-action/policy";
import { assertStillAllowed } from "./approval/recheck.js";
import { assertWithinBudget } from "./budget/stop.js";
import { assertAuditWritable, auditingRefusal, deciderOf } from "./context/audit.js";
import { type ConfigContext, type Context, isAgentAlone, visibleTo } from "./context/context.js";
import { grantOffer } from "./grants/offer.js";
import { assertQueueUsable, prepareStored } from "./run/prepare.js";
import { runClaimed } from "./run-job.js";
import { approvalView, digestOf } from "./views/approvals.js";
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

function assertSomeoneWouldAct(store: Store, id: string): void {
  if (store.approvals.canBeUsed(store.approvals.find(id))) return;
  const message = "This call is no longer held, and only the Hermes that held it could make it.";
  throw invalidRequest(message, "Have Hermes try again, and approve it while it is held.");
}

/** Everything that can be known to go wrong is checked first, so that a yes is not used up for nothing. */
async function assertApprovable(
  context: ConfigContext,
  store: Store,
  approval: ApprovalRecord,
): Promise<ApprovalContent> {
  if (isInsideHermes(context.env)) throw insideHermes();
  store.pause.assertAbsent();
  store.approvals.assertDecidable(approval.id);
  const content = store.approvals.pendingContent(approval.id);
  const { subject, environment } = content;
  const injected = subject.kind === "task" ? subject.injectedRuntime : undefined;
  if (injected === undefined) assertQueueUsable(context);
  else if (injected !== context.injectedRuntime?.name) {
    const message = `Only a bridge with the runtime "${injected}" can run this task.`;
    throw new BridgeError("queue_unavailable", message, "Approve it from the program that prepared it.");
  }
  assertStillAllowed(context, content, deciderOf(context).channel);
  assertAuditWritable(approval.origin);
  if (subject.kind === "task" && injected === undefined)
    assertWithinBudget(environment.env, store, subject.run.settings);
  assertSomeoneWouldAct(store, approval.id);
  // A call that is still held is made by the Hermes that waits for it.
  const run = store.approvals.isHeld(approval) ? undefined : runOf(subject);
  if (run) await prepareStored({ run, environment }, store.directory, context.signal, context.injectedRuntime);
  return content;
}

/** Throws if a yes from this caller's channel would be refused. It comes before a person is asked. */
export function review(context: ConfigContext, { id }: { id: string }): Promise<Approval> {
  return onPending(context, id, async (store, approval) => {
    if (isAgentAlone(context))
      throw new BridgeError("not_allowed", "An agent's token cannot approve.", "Ask a person to do it.");
    await assertApprovable(context, store, approval);
    return approvalView(approval);
  });
}

export interface Yes {
  id: string;
  /** Of what the person was shown. */
  digest?: string;
  /** The numbers of the actions that it covers. The others are rejected. */
  only?: number[];
}

function assertCovers(store: Store, approval: ApprovalRecord, { digest, only }: Yes): void {
  if (digest !== undefined && digest !== digestOf(approval))
    throw new BridgeError(
      "confirmation_required",
      "This is not the approval that was shown: its digest differs.",
      "Show it again.",
    );
  const count = store.actions.ofApproval(approval.id).length;
  if (!only || (only.length > 0 && only.every((position) => position <= count))) return;
  const hint = count > 0 ? `Pick from 1 to ${count}.` : "It has no actions to pick from.";
  throw invalidRequest(`This approval has no such actions: ${only.join(", ") || "none was named"}.`, hint);
}

export function approve(
  context: ConfigContext,
  yes: Yes,
): Promise<{ approval: Approval; job?: Job; offerGrantFrom?: string }> {
  return onPending(context, yes.id, async (store, pending) => {
    assertCovers(store, pending, yes);
    const { subject } = await assertApprovable(context, store, pending);
    const { injectedRuntime: injected, signal } = context;
    // The worker cannot reach an injected runtime, so this process takes that job in the same transaction.
    const owner = injected && store.owners.enter();
    try {
      if (runOf(subject) && !owner) startWorker(store);
      const { approval, job, taken } = store.atomically(() => {
        store.approvals.assertPending(pending.id);
        assertSomeoneWouldAct(store, pending.id);
        const approved = store.approvals.approve(pending.id, deciderOf(context), yes.only);
        return { ...approved, taken: owner && approved.job && store.jobs.take(approved.job, owner.id) };
      });
      const current = taken ? (await runClaimed(store, taken.job, taken.spec, signal, { injected }))() : job;
      const offerGrantFrom = grantOffer(store, approval.id);
      return compact({ approval: approvalView(approval), job: current && jobView(current), offerGrantFrom });
    } finally {
      owner?.release();
    }
  });
}

/** Anyone who can see an approval may say no. `reason` reaches the model, if that tries the action again or is waiting. */
export function reject(context: Context, { id, reason }: { id: string; reason?: string }): Promise<Approval> {
  return onPending(context, id, (store, approval) =>
    approvalView(store.approvals.reject(approval.id, deciderOf(context), { reason })),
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
