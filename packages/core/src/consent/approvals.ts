import { APPROVAL_STATES, type ApprovalState, BridgeError, type Channel } from "@hermes-action/base";
import { type ApprovalRecord, type ConsentWork, summarise } from "@hermes-action/jobs";
import { isInsideHermes } from "@hermes-action/policy";
import { actorOf, assertAuditWritable, auditingRefusal } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { type Approval, approvalView, type Job, jobView, type PendingApproval, previewOf } from "../record/views.js";
import { keyOf } from "../resolve/idempotency.js";
import { parseId, parseListOptions } from "../resolve/options.js";
import { planOf } from "../resolve/plan.js";
import { parsePrepareRequest } from "../resolve/request.js";
import { resolveRequest } from "../resolve/resolve.js";
import { freezeSurroundings } from "../resolve/surroundings.js";
import { admit, assertQueueUsable } from "../run/admit.js";
import { withWorker } from "../run/queue.js";
import type { Scope } from "../scope.js";
import { assertStillAllowed } from "./recheck.js";

const CHANNEL: Channel = "local";

function withPreview({ store }: Desk, id: string): Approval {
  const approval = store.approvals.find(id);
  return approvalView(approval, store.content.work(approval.id)?.plan);
}

/** Freezes a request for a person to decide on. Hermes is not called, so there is no draft. */
export function prepare(scope: Scope, input: unknown): Promise<Approval> {
  const request = parsePrepareRequest(input);
  return auditingRefusal(scope, async (subject) => {
    assertQueueUsable(scope);
    const { plan: asked, consent, depth, warnings } = await resolveRequest(scope, request, "approval");
    if (!consent) throw new Error("An approval was resolved without its terms.");
    const plan = planOf(consent.execution, { request: asked.request, context: asked.context });
    subject.summary = summarise(plan);
    const work = { plan, consent, warnings: [], surroundings: freezeSurroundings(scope, depth) };
    return atDesk(scope, (desk) => {
      const { approvals, keys } = desk.store;
      const { id } = keys.once(keyOf(scope, request, plan, "prepare"), () => {
        approvals.assertRoom(scope.config.approvals.max_pending);
        return { kind: "approval", id: approvals.create(subject.origin, work).id };
      });
      return { ...withPreview(desk, id), warnings };
    });
  });
}

export function get(scope: Scope, id: string): Promise<Approval> {
  return atDesk(scope, (desk) => withPreview(desk, parseId(id)));
}

export function list(scope: Scope, options?: { status?: ApprovalState; limit?: number }): Promise<Approval[]> {
  const filter = parseListOptions(APPROVAL_STATES, options);
  return atDesk(scope, ({ store }) => store.approvals.list(filter).map((approval) => approvalView(approval)));
}

/** Hands a pending approval to `decide`. Every refusal on the way is audited against that approval. */
export function onPending<T>(
  scope: Scope,
  id: string,
  decide: (desk: Desk, approval: ApprovalRecord, work: ConsentWork) => T | Promise<T>,
): Promise<T> {
  return auditingRefusal(scope, (subject) =>
    atDesk(scope, (desk) => {
      const approval = desk.store.approvals.find(parseId(id));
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
  assertStillAllowed(desk, work, CHANNEL);
  assertAuditWritable(approval.origin);
  await admit(work, desk.store.directory, desk.closing);
}

/** What to show a person before asking them. It throws if their yes would be refused, or if nobody can be asked. */
export function review(scope: Scope, id: string, { canAsk }: { canAsk: boolean }): Promise<PendingApproval> {
  return onPending(scope, id, async (desk, approval, work) => {
    await assertApprovable(desk, approval, work);
    if (canAsk) return { ...approvalView(approval), preview: previewOf(approval.summary, work.plan) };
    throw new BridgeError(
      "confirmation_required",
      "Approving needs a person at a terminal, and there is none.",
      `Ask a person to run: hermes-action approvals approve ${approval.id}`,
    );
  });
}

export function approve(scope: Scope, id: string): Promise<{ approval: Approval; job: Job }> {
  return onPending(scope, id, async (desk, pending, work) => {
    await assertApprovable(desk, pending, work);
    const actor = { ...actorOf(scope), channel: CHANNEL };
    const { approval, job } = withWorker(scope, () => desk.store.approvals.approve(pending.id, actor));
    return { approval: approvalView(approval), job: jobView(job) };
  });
}

/** Anyone who can see an approval may say no. */
export function reject(scope: Scope, id: string): Promise<Approval> {
  return onPending(scope, id, ({ store }, approval) =>
    approvalView(store.approvals.reject(approval.id, { ...actorOf(scope), channel: CHANNEL })),
  );
}
