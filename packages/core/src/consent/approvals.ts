import { APPROVAL_STATES, type ApprovalState, BridgeError } from "@hermes-action/base";
import type { ApprovalRecord, ConsentWork, Origin, Work } from "@hermes-action/jobs";
import { isInsideHermes } from "@hermes-action/policy";
import { assertAuditWritable, auditingRefusal, deciderOf } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { type Approval, approvalView, type Job, jobView, type PendingApproval, previewOf } from "../record/views.js";
import { keyOf } from "../resolve/idempotency.js";
import { parseId, parseListOptions } from "../resolve/options.js";
import { parsePrepareRequest, type ValidRequest } from "../resolve/request.js";
import { admit, assertQueueUsable } from "../run/admit.js";
import { resolveWork, withWorker } from "../run/queue.js";
import type { Scope } from "../scope.js";
import { assertStillAllowed } from "./recheck.js";

export function withPreview({ store, visibleTo }: Desk, id: string): Approval {
  const approval = store.approvals.find(id, visibleTo);
  const message = store.messages.of(approval.id).find(({ channel }) => channel === "telegram");
  return approvalView(approval, store.content.work(approval.id), message);
}

/** Whether work is an execute that may run only after a yes. */
export function awaitsPerson(work: Work): work is ConsentWork {
  return work.consent !== undefined && work.plan.decision.mode === "execute";
}

export function holdForPerson(desk: Desk, request: ValidRequest, work: Work, origin: Origin): Approval {
  if (!awaitsPerson(work)) throw new Error("Only an execute with its terms can be held for a person.");
  const { approvals, keys } = desk.store;
  const { id } = keys.once(keyOf(desk, request, work.plan, "prepare"), () => {
    approvals.assertRoom(desk.config.approvals.max_pending);
    return { kind: "approval", id: approvals.create(origin, work).id };
  });
  return { ...withPreview(desk, id), warnings: work.warnings };
}

/** Freezes a request for a person to decide on. Hermes is not called, so there is no draft. */
export function prepareValid(scope: Scope, request: ValidRequest): Promise<Approval> {
  return auditingRefusal(scope, async (subject) => {
    const work = await resolveWork(scope, { ...request, mode: "execute" }, "approval", subject);
    return atDesk(scope, (desk) => holdForPerson(desk, request, work, subject.origin));
  });
}

export function prepare(scope: Scope, input: unknown): Promise<Approval> {
  return prepareValid(scope, parsePrepareRequest(input));
}

export function get(scope: Scope, id: string): Promise<Approval> {
  return atDesk(scope, (desk) => withPreview(desk, parseId(id)));
}

export function list(scope: Scope, options?: { status?: ApprovalState; limit?: number }): Promise<Approval[]> {
  const filter = parseListOptions(APPROVAL_STATES, options);
  return atDesk(scope, ({ store }) =>
    store.approvals.list({ ...filter, principal: scope.visibleTo }).map((approval) => approvalView(approval)),
  );
}

/** Hands a pending approval to `decide`. Every refusal on the way is audited against that approval. */
export function onPending<T>(
  scope: Scope,
  id: string,
  decide: (desk: Desk, approval: ApprovalRecord, work: ConsentWork) => T | Promise<T>,
): Promise<T> {
  return auditingRefusal(scope, (subject) =>
    atDesk(scope, (desk) => {
      const approval = desk.store.approvals.find(parseId(id), scope.visibleTo);
      Object.assign(subject, { origin: approval.origin, summary: approval.summary, approvalId: approval.id });
      return decide(desk, approval, desk.store.approvals.pendingWork(approval.id));
    }),
  );
}

/** Everything that can be known to go wrong is checked first, so that a yes is not used up for nothing. */
async function assertApprovable(desk: Desk, approval: ApprovalRecord, work: ConsentWork): Promise<void> {
  if (isInsideHermes(desk.env)) {
    throw new BridgeError(
      "nested_call",
      "An approval cannot be given from inside Hermes.",
      "A person must decide. Tell them the approval's id.",
    );
  }
  assertQueueUsable(desk);
  assertStillAllowed(desk, work, desk.channel);
  assertAuditWritable(approval.origin);
  // A call that is still held is made by the Hermes that waits for it, and a change to a skill needs none.
  if (work.plan.skill || desk.store.approvals.isHeld(approval)) return;
  await admit(work, desk.store.directory, desk.closing);
}

/** What to show a person before asking them. It throws if their yes would be refused, or if nobody can be asked. */
export function review(scope: Scope, id: string, { canAsk }: { canAsk: boolean }): Promise<PendingApproval> {
  return onPending(scope, id, async (desk, approval, work) => {
    await assertApprovable(desk, approval, work);
    if (canAsk) return { ...approvalView(approval), preview: previewOf(approval.summary, work) };
    throw new BridgeError(
      "confirmation_required",
      "Approving needs a person at a terminal, and there is none.",
      `Ask a person to run: hermes-action approvals approve ${approval.id}`,
    );
  });
}

export function approve(scope: Scope, id: string): Promise<{ approval: Approval; job?: Job }> {
  return onPending(scope, id, async (desk, pending, work) => {
    await assertApprovable(desk, pending, work);
    const { approval, job } = withWorker(scope, () => desk.store.approvals.approve(pending.id, deciderOf(scope)));
    return { approval: approvalView(approval), ...(job && { job: jobView(job) }) };
  });
}

/** Anyone who can see an approval may say no. */
export function reject(scope: Scope, id: string): Promise<Approval> {
  return onPending(scope, id, ({ store }, approval) =>
    approvalView(store.approvals.reject(approval.id, deciderOf(scope))),
  );
}

/** Records that a person was asked and did not say yes, by throwing that refusal. The approval stays pending. */
export function notConfirmed(scope: Scope, id: string, message: string, hint: string): Promise<never> {
  return onPending(scope, id, () => {
    throw new BridgeError("confirmation_required", message, hint);
  });
}

/** While a person is being asked here, the approval is not sent to anyone's phone. */
export function attending<T>(scope: Scope, id: string, ask: () => Promise<T>): Promise<T> {
  return atDesk(scope, ({ store }) => {
    const attendant = store.owners.enter();
    return (async () => {
      store.approvals.change(id, { attendant: attendant.id });
      return ask();
    })().finally(attendant.release);
  });
}
