import { appendEvents } from "@hermes-action/audit";
import { type AuditEvent, type Env, RUN_SECRET, sha256, toBridgeError } from "@hermes-action/base";
import { userConfigPath } from "@hermes-action/config";
import { type ApprovalRecord, auditEvent, type JobRecord } from "@hermes-action/jobs";
import { type Gate, verdictOf } from "@hermes-action/policy";
import { watchHookCaller } from "@hermes-action/runtime";
import { isCheckedStep } from "../pipelines/brief.js";
import { assertAuditWritable, flushAudit, originOf } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { openScope, type Scope } from "../scope.js";
import { ensureWorker } from "../worker/start.js";
import { followUpWork } from "./follow-up.js";
import type { HookCall } from "./hook-input.js";
import type { Block, GateOptions } from "./judge.js";

const NO_WAY_AROUND = "Do not retry it or work around it with another tool. Tell the user.";

function audit(
  scope: Scope,
  gate: Gate,
  call: HookCall,
  details: Pick<AuditEvent, "phase" | "outcome">,
  job?: JobRecord,
): void {
  const origin = job?.origin ?? originOf(scope);
  const event = auditEvent(Date.now(), { origin }, { ...details, jobId: job?.id }, originOf(scope));
  appendEvents(origin.auditPath, [{ ...event, tool: call.tool, gate: gate.name, profile: call.profile }]);
}

/** The running job of ours that the call comes from. In doubt there is none. */
function jobOf({ store }: Desk, call: HookCall, env: Env): JobRecord | undefined {
  const proofs = [env[RUN_SECRET] && sha256(env[RUN_SECRET]), call.sessionId && `session:${call.sessionId}`].filter(
    Boolean,
  );
  const job = store.jobs
    .running()
    .find(({ proof, profile }) => proof && proofs.includes(proof) && profile === call.profile);
  return job?.owner && store.owners.isAlive(job.owner) ? job : undefined;
}

/** It never holds the approval's id, which Hermes has no honest use for. */
function reasonFor({ store }: Desk, { id, status, jobId, decidedBy }: ApprovalRecord): string {
  if (status === "rejected") return `This call was rejected by ${decidedBy?.principal}. ${NO_WAY_AROUND}`;
  if (status === "expired") return `The approval of this call has expired. ${NO_WAY_AROUND}`;
  if (status === "approved")
    return `This call was approved, and ${jobId ? `the job ${jobId}` : "another run"} makes it. ${NO_WAY_AROUND}`;
  const next = store.content.work(id)?.plan.call?.canFollowUp
    ? `It will be made for you after a yes. ${NO_WAY_AROUND}`
    : "It can be approved only while it is held. Do not work around it. Tell the user, and repeat it when they are ready.";
  return `This call is pending a person's approval, and has not been made. ${next}`;
}

/** A call is let through only once its grant is in the log. */
function granted({ store }: Desk, { origin }: ApprovalRecord): Block {
  const failure = flushAudit(store).get(origin.auditPath);
  if (failure) throw failure;
  return undefined;
}

async function hold(
  desk: Desk,
  gate: Gate,
  call: HookCall,
  job: JobRecord | undefined,
  signal: AbortSignal,
): Promise<Block> {
  const { store, config } = desk;
  const isHermesGone = watchHookCaller();
  const origin = {
    ...originOf(desk),
    ...(job && { requestId: job.origin.requestId, auditPath: job.origin.auditPath, pipeline: job.origin.pipeline }),
  };
  assertAuditWritable(origin);
  const holder = store.owners.enter();
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), (config.gate_wait ?? 0) * 1000);
  try {
    const held = store.calls.hold({ callHash: call.hash, holder: holder.id, parentJobId: job?.id }, () => {
      store.approvals.assertRoom(config.approvals.max_pending);
      // A job of its own would make the call where the step's checks cannot see what it does.
      return { origin, work: followUpWork(desk, gate, call, !(job && isCheckedStep(store, job))) };
    });
    if (held.holder !== holder.id) return reasonFor(desk, held);
    flushAudit(store);
    if (store.messages.any()) ensureWorker(store.directory, desk.env);
    for await (const _ of store.changes.follow(AbortSignal.any([late.signal, signal]))) {
      desk.tend();
      if (store.approvals.find(held.id).status !== "awaiting_approval" || isHermesGone()) break;
    }
    // A Hermes that is going or gone would not make the call, so a yes must go to a job. Giving up the lock sees to that.
    if (signal.aborted || isHermesGone()) return `The gate was stopped while this call was pending. ${NO_WAY_AROUND}`;
    const approval = store.calls.release(held.id, holder.id);
    return approval.usedAt ? granted(desk, approval) : reasonFor(desk, approval);
  } finally {
    clearTimeout(timer);
    holder.release();
  }
}

interface Hearing {
  desk: Desk;
  job: JobRecord | undefined;
  deny(reason: string, outcome: string): Block;
}

/** Decides with the store open. A denial is audited, and so is a fault. */
async function hear(
  gate: Gate,
  call: HookCall,
  { cwd, env, signal, configPath = userConfigPath(env) }: GateOptions,
  decide: (hearing: Hearing) => Block | Promise<Block>,
): Promise<Block> {
  const scope: Scope = {
    ...openScope({ cwd, env, configPath }, { transport: "gate" }, signal),
    principal: `hermes:${call.profile}`,
  };
  try {
    return await atDesk(scope, (desk) => {
      const job = jobOf(desk, call, env);
      const deny = (reason: string, outcome: string): Block => {
        audit(scope, gate, call, { phase: "denied", outcome }, job);
        return reason;
      };
      return decide({ desk, job, deny });
    });
  } catch (error) {
    audit(scope, gate, call, { phase: "denied", outcome: toBridgeError(error).code });
    throw error;
  }
}

/** For a call to a gate's tool that misses the gate's patterns. Only a follow-up job is kept from making it. */
export function refuseChangedCall(gate: Gate, call: HookCall, options: GateOptions): Promise<Block> {
  return hear(gate, call, options, ({ job, deny }) =>
    job?.summary.tool === undefined
      ? undefined
      : deny(`This is not the call that was approved. ${NO_WAY_AROUND}`, "changed"),
  );
}

/** Applies a gate that does not simply allow. */
export function enforce(gate: Gate, call: HookCall, options: GateOptions): Promise<Block> {
  return hear(gate, call, options, ({ desk, job, deny }) => {
    if (gate.action === "deny") return deny(`The gate "${gate.name}" never allows this call. ${NO_WAY_AROUND}`, "deny");
    if (job?.cancelledBy) return deny(`This job has been cancelled. ${NO_WAY_AROUND}`, "cancelled");
    const grant = job && desk.store.calls.useGrant(job.id, call.hash);
    if (grant) return granted(desk, grant);

    // A follow-up job was approved for one call, not as a whole.
    const verdict = verdictOf(gate.action, Boolean(job?.approved) && job?.summary.tool === undefined);
    if (verdict === "hold") return hold(desk, gate, call, job, options.signal);
    if (verdict === "block") {
      return deny(
        `The gate "${gate.name}" allows this only inside a job that a person approved. Ask for one with hermes_prepare, and do not work around this.`,
        "job-only",
      );
    }
    audit(desk, gate, call, { phase: "granted", outcome: "approved-job" }, job);
    return undefined;
  });
}
