// The half of `intercept` that needs the store: a call at a gate that does not simply allow.
import { type Env, RUN_SECRET, sha256, toBridgeError } from "@hermes-action/base";
import type { ApprovalRecord, AuditDetails, JobRecord, Store } from "@hermes-action/jobs";
import { type Gate, verdictOf } from "@hermes-action/policy";
import { watchHookCaller } from "@hermes-action/runtime";
import type { HookCall } from "./approval/hook-call.js";
import { callApproval } from "./approval/subjects.js";
import { commitFollowUpCall } from "./commit.js";
import { audit, newTarget, originOf } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { hold } from "./hold.js";
import type { Verdict } from "./intercept.js";

const NO_WAY_AROUND = "Do not retry it or work around it with another tool. Tell the user.";

/** The running job of ours that the call comes from. In doubt there is none. */
function jobOf(store: Store, call: HookCall, env: Env): JobRecord | undefined {
  const proofs = [env[RUN_SECRET] && sha256(env[RUN_SECRET]), call.sessionId && `session:${call.sessionId}`];
  const job = store.jobs
    .running()
    .find(({ proof, profile }) => proof && proofs.includes(proof) && profile === call.profile);
  return job?.owner && store.owners.isAlive(job.owner) ? job : undefined;
}

/** It never holds the approval's id, which Hermes has no honest use for. */
function reasonFor(store: Store, { id, status, jobId, decidedBy }: ApprovalRecord): string {
  if (status === "rejected") return `This call was rejected by ${decidedBy?.principal}. ${NO_WAY_AROUND}`;
  if (status === "expired") return `The approval of this call has expired. ${NO_WAY_AROUND}`;
  if (status === "approved")
    return `This call was approved, and ${jobId ? `the job ${jobId}` : "another run"} makes it. ${NO_WAY_AROUND}`;
  const next = store.approvals.canFollowUp(id)
    ? `It will be made for you after a yes. ${NO_WAY_AROUND}`
    : "It can be approved only while it is held. Do not work around it. Tell the user, and repeat it when they are ready.";
  return `This call is pending a person's approval, and has not been made. ${next}`;
}

async function holdCall(
  context: ConfigContext,
  store: Store,
  gate: Gate,
  call: HookCall,
  job?: JobRecord,
): Promise<Verdict> {
  const { config, signal } = context;
  const isHermesGone = watchHookCaller();
  const inherited = job && {
    requestId: job.origin.requestId,
    auditPath: job.origin.auditPath,
    pipeline: job.origin.pipeline,
  };
  const held = await hold(store, {
    origin: { ...originOf(context), ...inherited },
    callHash: call.hash,
    parentJobId: job?.id,
    maxPending: config.approvals.max_pending,
    // A job of its own would make the call where the step's checks cannot see what it does.
    describe: () => callApproval(context, gate, call, !job?.isChecked),
    signal,
    limitMs: (config.gate_wait ?? 0) * 1000,
    isAbandoned: isHermesGone,
    // A Hermes that is going or gone would not make the call, so a yes must go to a job.
    mayProceed: async () => !signal.aborted && !isHermesGone(),
  });
  if (held.outcome === "passed") return {};
  if (held.outcome === "abandoned")
    return { block: `The gate was stopped while this call was pending. ${NO_WAY_AROUND}` };
  return { block: reasonFor(store, held.approval) };
}

/** `missed` is a call to the gate's tool that misses its patterns. Only a follow-up job is kept from making that. */
export async function enforce(
  context: ConfigContext,
  gate: Gate,
  call: HookCall,
  match: "matched" | "missed",
): Promise<Verdict> {
  let job: JobRecord | undefined;
  const record = (details: AuditDetails): void => {
    const labels = { jobId: job?.id, tool: call.tool, gate: gate.name, profile: call.profile };
    audit(context, job ? { origin: job.origin } : newTarget(context), { ...details, ...labels });
  };
  const deny = (outcome: string, block: string): Verdict => {
    record({ phase: "denied", outcome });
    return { block };
  };
  try {
    const store = await context.store();
    job = jobOf(store, call, context.env);
    if (match === "missed")
      return job?.kind === "call" ? deny("changed", `This is not the call that was approved. ${NO_WAY_AROUND}`) : {};
    if (gate.action === "deny") return deny("deny", `The gate "${gate.name}" never allows this call. ${NO_WAY_AROUND}`);
    if (job?.cancelledBy) return deny("cancelled", `This job has been cancelled. ${NO_WAY_AROUND}`);
    if (job && commitFollowUpCall(store, job, call.hash)) return {};

    // A follow-up job was approved for one call, not as a whole.
    const verdict = verdictOf(gate.action, job?.kind === "task");
    if (verdict === "hold") return await holdCall(context, store, gate, call, job);
    if (verdict === "block") {
      const reason = `The gate "${gate.name}" allows this only inside a job that a person approved.`;
      return deny("job-only", `${reason} Ask for one with hermes_prepare, and do not work around this.`);
    }
    record({ phase: "granted", outcome: "approved-job" });
    return {};
  } catch (error) {
    record({ phase: "denied", outcome: toBridgeError(error).code });
    throw error;
  }
}
