import { statSync } from "node:fs";
import {
  type Approval,
  BridgeError,
  invalidRequest,
  readRegularFile,
  sha256,
  writeFileAtomic,
} from "@hermes-action/base";
import { fingerprintOf, type SkillChange, skillApproval } from "./approval/subjects.js";
import { assertAuditWritable, auditingRefusal, originOf } from "./context/audit.js";
import type { ConfigContext, Context } from "./context/context.js";
import { withTitle } from "./context/title.js";
import { approvalPolicyOf } from "./resolve/approval-policy.js";
import { fullApprovalView } from "./views/approvals.js";

const MAX_SKILL_BYTES = 1024 * 1024;

/** Throws now what `propose` would, before an optimiser has been paid for. */
export function assertCanPropose(context: ConfigContext): Promise<null> {
  return auditingRefusal(context, async ({ origin }) => {
    approvalPolicyOf(context, { unattended: true });
    assertAuditWritable(origin);
    const store = await context.store();
    store.pause.assertAbsent();
    store.approvals.assertRoom(context.config.approvals.max_pending);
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
      const origin = withTitle(originOf(context, target), `Improve the skill ${change.skill}`, context);
      return store.approvals.create(origin, asked, { id });
    });
    return fullApprovalView(store, approval);
  });
}

function fingerprintAt(path: string): string | undefined {
  const file = readRegularFile(path, MAX_SKILL_BYTES);
  if (file.ok) return file.size <= MAX_SKILL_BYTES ? sha256(file.bytes) : undefined;
  if (file.missing) return undefined;
  throw invalidRequest(`${path} cannot be read: ${file.reason}.`, "Fix that file.");
}

/**
 * Writes `text` to the skill's file, if that is the very change that was approved. `stale`: the file is no longer
 * what it was, and has been left alone.
 */
export async function apply(
  context: Context,
  { id, text, ...asked }: Omit<SkillChange, "after"> & { id: string; text: string },
): Promise<{ outcome: "applied" | "stale" }> {
  const store = await context.store();
  const change = { ...asked, after: sha256(text) };
  const approval = store.approvals.find(id);
  const { id: approvalId, kind, origin, summary, status } = approval;
  // Only this is a refusal. A file that cannot be written is tried again and again, which must not fill the log.
  await auditingRefusal(context, async (target) => {
    Object.assign(target, { origin, summary, approvalId });
    if (status === "approved" && kind === "skill" && summary.promptFingerprint === fingerprintOf(change)) return;
    const message = `This is not the change that ${approvalId} approved, so the skill was left as it is.`;
    throw new BridgeError("confirmation_required", message, "Run improve again.");
  });
  return store.atomically(() => {
    const current = fingerprintAt(change.path);
    const isUnused = store.approvals.find(approvalId).usedAt === undefined;
    const writes = isUnused && current === change.before;
    // We may have died between writing it and recording that.
    const outcome = writes || current === change.after ? "applied" : "stale";
    if (!isUnused) return { outcome };
    store.pause.assertAbsent();
    assertAuditWritable(origin);
    if (writes) writeFileAtomic(change.path, text, statSync(change.path).mode & 0o777);
    store.approvals.markUsed(approvalId);
    store.audit.add(approval, { phase: "completed", outcome, approvalId });
    return { outcome };
  });
}
