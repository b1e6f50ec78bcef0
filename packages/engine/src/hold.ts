// Keeps Hermes waiting on one call while a person decides.
import { randomUUID } from "node:crypto";
import { type RunEvent, toBridgeError } from "@hermes-action/base";
import type { ApprovalRecord, JobRecord, NewApproval, Origin, Store } from "@hermes-action/jobs";
import type { CommandQuestion } from "@hermes-action/runtime";
import { commandApproval } from "./approval/subjects.js";
import { commitHeldCall } from "./commit.js";
import { assertAuditWritable } from "./context/audit.js";
import { watchStore } from "./recover.js";
import type { PreparedRun } from "./run/prepare.js";

const NOBODY_TO_ASK =
  "Hermes asked about a dangerous command, which needs the local or the telegram channel (approvals.channels).";

interface Hold {
  origin: Origin;
  /** Calls with the same hash share one approval. */
  callHash: string;
  parentJobId?: string;
  maxPending: number;
  describe(): NewApproval;
  signal: AbortSignal;
  limitMs?: number;
  onHeld?(approvalId: string): void;
  /** Ends the wait early. */
  isAbandoned?(): boolean;
  /** Asked when the wait is over: whether Hermes would still make the call. If not, a yes is not used up here. */
  mayProceed(approvalId: string): Promise<boolean>;
}

export async function hold(
  store: Store,
  request: Hold,
): Promise<{ outcome: "passed" | "blocked" | "abandoned"; approval: ApprovalRecord }> {
  const { origin, callHash, parentJobId } = request;
  assertAuditWritable(origin);
  const holder = store.owners.enter();
  try {
    const held = store.calls.hold({ callHash, holder: holder.id, parentJobId }, origin, () => {
      store.approvals.assertRoom(request.maxPending);
      return request.describe();
    });
    if (held.holder !== holder.id) return { outcome: "blocked", approval: held };
    request.onHeld?.(held.id);
    for await (const _ of watchStore(store, request)) {
      if (!store.approvals.isPending(held.id) || request.isAbandoned?.()) break;
    }
    if (!(await request.mayProceed(held.id))) return { outcome: "abandoned", approval: held };
    const approval = commitHeldCall(store, held.id, holder.id);
    return { outcome: approval.usedAt ? "passed" : "blocked", approval };
  } finally {
    holder.release();
  }
}

/** The job that is asked about a dangerous command, and whom to tell. */
interface AskedJob {
  store: Store;
  job: JobRecord;
  prepared: PreparedRun;
  profile: string;
  onEvent(event: RunEvent): void;
  onWarning(warning: string): void;
}

/** Whether a person lets the command run, once. Any fault is a no. */
export async function askAboutCommand(asked: AskedJob, question: CommandQuestion): Promise<boolean> {
  const { store, job, prepared, profile } = asked;
  const { decision, settings } = prepared.spec;
  if (decision.mode !== "execute" || !settings.routing?.commands) return false;
  const { maxPending, ...policy } = settings.routing.commands;
  if (policy.channels.length === 0) {
    asked.onWarning(NOBODY_TO_ASK);
    return false;
  }
  // As at a gate, it is Hermes who asks. So the agent that submitted the job cannot see the approval.
  const origin = { ...job.origin, principal: `hermes:${profile}` };
  const isApproved = (id: string): boolean => {
    store.approvals.expireDue();
    // Hermes has stopped waiting, so nobody should be left with the question.
    if (store.approvals.isPending(id)) store.approvals.reject(id, origin);
    return store.approvals.find(id).status === "approved";
  };
  try {
    const { outcome } = await hold(store, {
      ...{ origin, maxPending, parentJobId: job.id, signal: question.signal },
      // No two questions are the same call: each needs its own yes.
      callHash: randomUUID(),
      describe: () => commandApproval(prepared, profile, question, policy),
      onHeld: (approvalId) => asked.onEvent({ type: "approval", approvalId }),
      mayProceed: async (id) => store.atomically(() => isApproved(id)) && question.isWaiting(),
    });
    return outcome === "passed";
  } catch (error) {
    const { message, hint } = toBridgeError(error);
    asked.onWarning(`Nobody could be asked about a dangerous command. ${message} ${hint}`);
    return false;
  }
}
