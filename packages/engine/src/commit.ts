// Step 6 of a request: a yes is used up, once and on record, before anything acts on it. A task's yes is used by the
// one job that `decide` queues for it; the other subjects' are used here.
import { statSync } from "node:fs";
import { BridgeError, readRegularFile, sha256, writeFileAtomic } from "@hermes-action/base";
import type { ApprovalRecord, JobRecord, Store } from "@hermes-action/jobs";
import { fingerprintOf, type SkillChange } from "./approval/subjects.js";
import { assertAuditWritable, auditingRefusal, flushAudit } from "./context/audit.js";
import type { Context } from "./context/context.js";

const MAX_SKILL_BYTES = 1024 * 1024;

/** A call is let through only once the use of its yes is in the log. */
function assertAudited(store: Store, { origin }: ApprovalRecord): void {
  const failure = flushAudit(store, origin.auditPath);
  if (failure) throw failure;
}

/** Ends a hold. The call may be made if the approval comes back with `usedAt`. */
export function commitHeldCall(store: Store, approvalId: string, holder: string): ApprovalRecord {
  const approval = store.calls.release(approvalId, holder);
  if (approval.usedAt) assertAudited(store, approval);
  return approval;
}

/** Whether this is the very call that the job was queued for, and its yes was still unused. */
export function commitFollowUpCall(store: Store, job: JobRecord, callHash: string): boolean {
  const approval = job.kind === "call" ? store.calls.consumeApproval(job.id, callHash) : undefined;
  if (approval) assertAudited(store, approval);
  return approval !== undefined;
}

function fingerprintAt(path: string): string | undefined {
  const file = readRegularFile(path, MAX_SKILL_BYTES);
  if (file.ok) return file.size <= MAX_SKILL_BYTES ? sha256(file.bytes) : undefined;
  if (file.missing) return undefined;
  throw new BridgeError("invalid_request", `${path} cannot be read: ${file.reason}.`, "Fix that file.");
}

/**
 * Writes `text` to the skill's file, if that is the very change that was approved. `stale`: the file is no longer
 * what it was, and has been left alone.
 */
export async function commitSkillChange(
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
    assertAuditWritable(origin);
    if (writes) writeFileAtomic(change.path, text, statSync(change.path).mode & 0o777);
    store.approvals.markUsed(approvalId);
    store.audit.add(approval, { phase: "completed", outcome, approvalId });
    return { outcome };
  });
}
