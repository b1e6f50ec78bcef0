import type { Approval } from "@hermes-action/base";
import { type SkillChange, skillApproval } from "./approval/subjects.js";
import { assertAuditWritable, auditingRefusal, originOf } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { approvalPolicyOf } from "./resolve/approval-policy.js";
import { fullApprovalView } from "./views/approvals.js";

/** Throws now what `propose` would, before an optimiser has been paid for. */
export function assertCanPropose(context: ConfigContext): Promise<null> {
  return auditingRefusal(context, async ({ origin }) => {
    approvalPolicyOf(context, { unattended: true });
    assertAuditWritable(origin);
    (await context.store()).approvals.assertRoom(context.config.approvals.max_pending);
    return null;
  });
}

/** `id` becomes the approval's. */
export function propose(
  context: ConfigContext,
  { id, scores, diff, ...change }: SkillChange & { id: string; scores: string; diff: string },
): Promise<Approval> {
  return auditingRefusal(context, async (target) => {
    const store = await context.store();
    const asked = skillApproval(context, change, scores, diff);
    const approval = store.atomically(() => {
      store.approvals.assertRoom(context.config.approvals.max_pending);
      return store.approvals.create(originOf(context, target), asked, id);
    });
    return fullApprovalView(store, approval);
  });
}
