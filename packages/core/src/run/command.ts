// Hermes' own question about a dangerous command, put to a person as the approval of one held call.
import { randomUUID } from "node:crypto";
import { type CommandTerms, compact, type RunEvent, toBridgeError } from "@hermes-action/base";
import type { ConsentWork, JobRecord, Origin, Stage, Store } from "@hermes-action/jobs";
import { detectRisks } from "@hermes-action/policy";
import { basicEnvironment, type CommandQuestion } from "@hermes-action/runtime";
import { assertAuditWritable, flushAudit } from "../record/audit.js";
import { planOf } from "../resolve/plan.js";
import { ensureWorker } from "../worker/start.js";
import type { Assignment } from "./launch.js";

const NOBODY_TO_ASK =
  "Hermes asked about a dangerous command, which needs the local or the telegram channel (approvals.channels).";

/** The job that is asked, and whom to tell. */
export interface Asker {
  store: Store;
  job: JobRecord;
  assignment: Assignment;
  profile: string;
  onEvent(event: RunEvent): void;
  onWarning(warning: string): void;
}

/** Only the waiting Hermes can run the command. The plan is there to be shown, and has no tools. */
function workFor({ assignment, profile }: Asker, question: CommandQuestion, terms: CommandTerms): ConsentWork {
  const { plan, env } = assignment;
  const { command, description } = question;
  const { maxPending: _, ...consent } = terms;
  const execution: Stage = {
    decision: { ...plan.decision, detectedRisks: detectRisks(`${description} ${command}`), toolsets: ["no_mcp"] },
    settings: { ...plan.settings, profile },
  };
  return {
    plan: {
      ...planOf(execution, { request: description, context: [], draft: command }),
      call: { tool: "terminal", gate: "dangerous-command", profile, canFollowUp: false },
    },
    consent: compact({ ...consent, execution, ttlMs: terms.pendingMs }),
    surroundings: {
      env: basicEnvironment(env),
      secretsPath: plan.settings.routing?.endpoint?.secretsPath ?? "",
      secretNames: [],
      depth: 0,
    },
    warnings: [],
  };
}

async function waitForDecision(store: Store, id: string, asker: Origin, signal: AbortSignal): Promise<boolean> {
  const statusOf = (): string => store.approvals.find(id).status;
  for await (const _ of store.changes.follow(signal)) {
    store.approvals.expireDue();
    if (statusOf() !== "awaiting_approval") break;
  }
  return store.atomically(() => {
    store.approvals.expireDue();
    // Hermes has stopped waiting, so nobody should be left with the question.
    if (statusOf() === "awaiting_approval") store.approvals.reject(id, asker);
    return statusOf() === "approved";
  });
}

async function hold(asker: Asker, question: CommandQuestion, terms: CommandTerms): Promise<boolean> {
  const { store, job, assignment, profile } = asker;
  // As at a gate, it is Hermes who asks. So the agent that submitted the job cannot see the approval.
  const origin = { ...job.origin, principal: `hermes:${profile}` };
  assertAuditWritable(origin);
  const holder = store.owners.enter();
  try {
    // No two questions are the same call: each needs its own yes.
    const { id } = store.calls.hold({ callHash: randomUUID(), holder: holder.id, parentJobId: job.id }, () => {
      store.approvals.assertRoom(terms.maxPending);
      return { origin, work: workFor(asker, question, terms) };
    });
    flushAudit(store);
    if (store.messages.any()) ensureWorker(store.directory, assignment.env);
    asker.onEvent({ type: "approval", approvalId: id });
    if (!(await waitForDecision(store, id, origin, question.signal)) || !(await question.isWaiting())) return false;
    const { usedAt } = store.calls.release(id, holder.id);
    // The command runs only once its grant is in the log.
    const unaudited = flushAudit(store).get(origin.auditPath);
    if (unaudited) throw unaudited;
    return usedAt !== undefined;
  } finally {
    holder.release();
  }
}

/** Whether a person lets the command run, once. Any fault is a no. */
export async function askAboutCommand(asker: Asker, question: CommandQuestion): Promise<boolean> {
  const { decision, settings } = asker.assignment.plan;
  const terms = settings.routing?.commands;
  if (decision.mode !== "execute" || !terms) return false;
  try {
    if (terms.channels.length > 0) return await hold(asker, question, terms);
    asker.onWarning(NOBODY_TO_ASK);
  } catch (error) {
    const { message, hint } = toBridgeError(error);
    asker.onWarning(`Nobody could be asked about a dangerous command. ${message} ${hint}`);
  }
  return false;
}
