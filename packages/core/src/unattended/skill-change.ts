import { appendEvents } from "@hermes-action/audit";
import { BridgeError, type Decision, sha256 } from "@hermes-action/base";
import { auditEvent, type ConsentWork } from "@hermes-action/jobs";
import { detectRisks } from "@hermes-action/policy";
import { basicEnvironment } from "@hermes-action/runtime";
import { withPreview } from "../consent/approvals.js";
import { assertAuditWritable, auditingRefusal, originOf } from "../record/audit.js";
import { atDesk } from "../record/desk.js";
import type { Approval } from "../record/views.js";
import { termsOf } from "../resolve/terms.js";
import type { Scope } from "../scope.js";

/** Exactly what a yes permits: one file, from one content to another. */
export interface SkillChange {
  /** Of its approval. */
  id: string;
  skill: string;
  profile: string;
  path: string;
  /** SHA-256 of the file as it is, and as it would be. */
  before: string;
  after: string;
}

/** `stale`: the file is no longer what it was, and has been left alone. */
export type Outcome = "applied" | "stale";

/** What the approver reads. */
export interface SkillCase {
  scores: string;
  diff: string;
}

/** The approval keeps its fingerprint after the diff is erased, and so can tell this change from any other. */
const identityOf = ({ skill, profile, path, before, after }: SkillChange): string =>
  JSON.stringify(["skill", skill, profile, path, before, after]);

/** No Hermes ever runs this plan, so it has no tools, turns or time. */
function workOf(scope: Scope, change: SkillChange, { scores, diff }: SkillCase): ConsentWork {
  const { skill: name, profile, path } = change;
  const { runtime, defaults } = scope.config;
  const added = diff.split("\n").filter((line) => line.startsWith("+"));
  const decision: Decision = {
    mode: "execute",
    requestedMode: "execute",
    preset: "default",
    yolo: false,
    detectedRisks: detectRisks(added.join("\n")),
    toolsets: ["no_mcp"],
    withheldToolsets: [],
    enforcement: "none",
    forwardYolo: false,
  };
  const limits = { maxTurns: 0, timeoutSeconds: 0, killGraceSeconds: 0 };
  const settings = {
    command: runtime.command,
    cwd: scope.cwd,
    skills: [],
    profile,
    source: defaults.source,
    ...limits,
  };
  const content = { request: scores, context: [], draft: diff, prompt: identityOf(change) };
  return {
    plan: { ...content, decision, settings, skill: { name, profile, path } },
    consent: { execution: { decision, settings }, ...termsOf(scope, { unattended: true }) },
    surroundings: { env: basicEnvironment(scope.env), secretsPath: "", secretNames: [], depth: 0 },
    warnings: [],
  };
}

/** Throws now what `propose` would, before an optimiser has been paid for. */
export function assertCanPropose(scope: Scope): Promise<void> {
  return auditingRefusal(scope, () =>
    atDesk(scope, ({ store }) => {
      termsOf(scope, { unattended: true });
      assertAuditWritable(originOf(scope));
      store.approvals.assertRoom(scope.config.approvals.max_pending);
    }),
  );
}

export function propose(scope: Scope, change: SkillChange, shown: SkillCase): Promise<Approval> {
  return auditingRefusal(scope, ({ origin }) =>
    atDesk(scope, (desk) => {
      const { store, config } = desk;
      const work = workOf(scope, change, shown);
      store.atomically(() => {
        store.approvals.assertRoom(config.approvals.max_pending);
        store.approvals.create(origin, work, change.id);
      });
      return withPreview(desk, change.id);
    }),
  );
}

/**
 * Uses a yes up. `apply` is called only for the very change that was approved, in the transaction that records its
 * outcome. Undefined if the yes had been used before.
 */
export async function useYes(scope: Scope, change: SkillChange, apply: () => Outcome): Promise<Outcome | undefined> {
  const approval = await atDesk(scope, ({ store }) => store.approvals.find(change.id));
  const { id: approvalId, origin, summary, status } = approval;
  // Only this is a refusal. A file that cannot be written is tried again and again, which must not fill the log.
  await auditingRefusal(scope, async (subject) => {
    Object.assign(subject, { origin, summary, approvalId });
    if (status === "approved" && summary.skill && summary.promptFingerprint === sha256(identityOf(change))) return;
    const message = `This is not the change that ${approvalId} approved, so the skill was left as it is.`;
    throw new BridgeError("confirmation_required", message, "Run improve again.");
  });
  return atDesk(scope, ({ store }) =>
    store.atomically(() => {
      if (store.approvals.find(approvalId).usedAt !== undefined) return undefined;
      assertAuditWritable(origin);
      const outcome = apply();
      store.approvals.markUsed(approvalId);
      store.outbox.add(approval, { phase: "completed", outcome, approvalId });
      return outcome;
    }),
  );
}

/** Records a run of the optimiser that has ended without a request for approval. */
export function noteFailure(
  scope: Scope,
  { id, skill, profile, status }: Pick<SkillChange, "id" | "skill" | "profile"> & { status: string },
): void {
  const origin = { ...originOf(scope), requestId: id };
  const event = auditEvent(Date.now(), { origin }, { phase: "denied", outcome: status });
  appendEvents(origin.auditPath, [{ ...event, skill, profile }]);
}
