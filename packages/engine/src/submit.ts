// Step 2 of a request: config, policy and envelope make a job or an approval, stored once for each key.

import {
  type Approval,
  type ApprovalPolicy,
  hasCode,
  type Job,
  ownTurn,
  type RunResult,
  type RunSpec,
  unlessRefused,
} from "@hermes-action/base";
import {
  describePause,
  type JobEnvironment,
  type JobSpec,
  type Origin,
  type Store,
  summarise,
} from "@hermes-action/jobs";
import { taskApproval } from "./approval/subjects.js";
import { budgetWarnings } from "./budget/stop.js";
import { assertAuditWritable, originOf, type Refused } from "./context/audit.js";
import type { ConfigContext } from "./context/context.js";
import { withTitle } from "./context/title.js";
import { accepting } from "./files/accepting.js";
import { latest } from "./requests.js";
import { approvalPolicyOf } from "./resolve/approval-policy.js";
import { captureEnvironment } from "./resolve/environment.js";
import { keyOf } from "./resolve/idempotency.js";
import type { Request } from "./resolve/request.js";
import { type Route, resolveRequest } from "./resolve/resolve.js";
import { assertQueueUsable, type PreparedRun, prepareDirect, prepareStored, withLaunch } from "./run/prepare.js";
import { toResult } from "./run/result.js";
import { cancellation, failure } from "./run/run-hermes.js";
import { runHere } from "./run-job.js";
import { fullApprovalView } from "./views/approvals.js";
import { jobView } from "./views/jobs.js";
import { startWorker } from "./worker.js";

const REPEATED = "This idempotency key was used before, so nothing new was queued.";

/** A job; or, for an agent's execute, the approval that holds it back. `repeated`: an earlier call had the same key. */
export type Submission = { job: Job; repeated: boolean } | { approval: Approval };

/** A run that needs no yes must not fail over the settings for one. Without these, a gate turns to the user's. */
const unlessSecretMissing = <T>(read: () => T): T | undefined => unlessRefused(["missing_secret"], read);

function policyIfAny(context: ConfigContext, { decision }: RunSpec): ApprovalPolicy | undefined {
  return decision.mode === "execute"
    ? unlessSecretMissing(() => approvalPolicyOf(context, { unattended: true }))
    : undefined;
}

function describe(target: Refused, context: ConfigContext, { title, prompt }: Request, run: RunSpec): void {
  target.summary = summarise(run);
  target.origin = withTitle(target.origin, title?.trim() || prompt, context);
}

/** Resolves a request into a job that another process can run. */
export async function resolveJob(
  context: ConfigContext,
  request: Request,
  route: Route,
  target: Refused,
): Promise<JobSpec> {
  if (route === "queue" || route === "run") assertQueueUsable(context);
  const { run, approval, depth, warnings } = await resolveRequest(context, request, route, target.origin.requestId);
  describe(target, context, request, run);
  return {
    run,
    approval,
    warnings,
    policy: approval?.policy ?? policyIfAny(context, run),
    environment: captureEnvironment(context, depth),
  };
}

async function enqueue(
  context: ConfigContext,
  store: Store,
  request: Request,
  spec: JobSpec,
  origin: Origin,
): Promise<Submission> {
  const { config } = context;
  if (spec.run.decision.mode === "execute") assertAuditWritable(origin);
  await prepareStored(spec, store.directory);
  await ownTurn();
  startWorker(store);
  const { id, repeated } = store.keys.once(keyOf(context, request, spec.run, "run"), () => {
    if (spec.approval) store.approvals.assertRoom(config.approvals.max_pending);
    return { kind: "job", id: store.jobs.enqueue(origin, spec, config.jobs.max_queued).id };
  });
  const pause = store.pause.current();
  return {
    job: {
      ...jobView(repeated ? latest(store, id).job : store.jobs.find(id)),
      warnings: [
        ...(repeated ? [REPEATED] : spec.warnings),
        ...(pause ? [`${describePause(pause)} The job waits.`] : []),
        ...(repeated ? [] : budgetWarnings(context.env, store, spec.run.settings)),
      ],
    },
    repeated,
  };
}

function askPerson(context: ConfigContext, store: Store, request: Request, spec: JobSpec, origin: Origin): Approval {
  const { run, approval, environment, warnings } = spec;
  if (!approval) throw new Error("Only a request with an approval policy can wait for a person.");
  const { id } = store.keys.once(keyOf(context, request, run, "prepare"), () => {
    store.approvals.assertRoom(context.config.approvals.max_pending);
    return {
      kind: "approval",
      id: store.approvals.create(origin, taskApproval(run, approval, environment, context.injectedRuntime?.name)).id,
    };
  });
  return { ...fullApprovalView(store, store.approvals.find(id)), warnings };
}

/** Whatever the config trusts, what nobody asked for gets no yolo and no files, and its execute only makes a draft. */
function limitAutomation({ caller, config }: ConfigContext, request: Request): Request {
  if (caller.role !== "automation") return request;
  const { mode = config.defaults.mode } = request;
  return {
    ...request,
    mode: mode === "execute" ? "request-approval" : mode,
    yolo: false,
    workspace: false,
    contextFiles: [],
    attachFiles: [],
  };
}

/** Queues a request. An execute that must wait for a person becomes an approval instead. */
export function submit(context: ConfigContext, given: Request): Promise<Submission> {
  const request = limitAutomation(context, given);
  return accepting(context, request, async (target) => {
    const spec = await resolveJob(context, request, "queue", target);
    const [store, origin] = [await context.store(), originOf(context, target)];
    if (!spec.approval || spec.run.decision.mode !== "execute") return enqueue(context, store, request, spec, origin);
    const approval = askPerson(context, store, request, spec, origin);
    // A retry with the same key goes on to where its approval has led.
    const { jobId, revisionJobId = jobId } = store.approvals.find(approval.id);
    return revisionJobId ? { job: jobView(latest(store, revisionJobId).job), repeated: true } : { approval };
  });
}

/** Freezes an execute for a person to decide on. Hermes is not called, so there is no draft. */
export function prepare(context: ConfigContext, request: Request): Promise<Approval> {
  return accepting(context, request, async (target) => {
    const spec = await resolveJob(context, { ...request, mode: "execute" }, "approval", target);
    return askPerson(context, await context.store(), request, spec, originOf(context, target));
  });
}

/** Runs a request at once, as a job that the caller's own process claims. */
export async function runDirectly(context: ConfigContext, request: Request): Promise<RunResult> {
  let planned: { prepared: PreparedRun; warnings: string[] } | undefined;
  try {
    return await accepting(context, request, async (target) => {
      const { run, approval, depth, warnings } = await resolveRequest(
        context,
        request,
        "direct",
        target.origin.requestId,
      );
      describe(target, context, request, run);
      planned = { prepared: await prepareDirect(context, run, depth), warnings };
      const capture = (): JobEnvironment => captureEnvironment(context, depth);
      const environment = approval
        ? capture()
        : run.decision.mode === "execute"
          ? unlessSecretMissing(capture)
          : undefined;
      const spec = { run, warnings, approval, environment, policy: approval?.policy ?? policyIfAny(context, run) };
      if (run.decision.mode === "execute") assertAuditWritable(target.origin);
      const store = await context.store();
      const prepared = await withLaunch(planned.prepared, context.signal);
      const key = keyOf(context, request, run, "run");
      return runHere(context, store, { origin: originOf(context, target), spec, prepared, key });
    });
  } catch (error) {
    // These two are no refusals of ours, so they come as results, like any other run that fails.
    if (!planned || !hasCode(error, "hermes_unavailable", "cancelled")) throw error;
    const outcome = error.code === "cancelled" ? { ...cancellation(context.signal), stdout: "" } : failure(error);
    return toResult(planned.prepared, outcome, planned.warnings);
  }
}
