export { TRUNCATED } from "@hermes-action/runtime";
export * as actions from "./actions.js";
export * as approvals from "./approvals.js";
export { askAgain, setAway } from "./away.js";
export * as budget from "./budget/index.js";
export { explainTool } from "./calls/explain.js";
export { holdSeconds } from "./calls/hold-limit.js";
export { kindOf } from "./calls/rules.js";
export { callOf } from "./calls/stored.js";
export { nextAction, openCommit } from "./commit.js";
export { actorOf, assertAuditWritable, audit, auditingRefusal, originOf, type Refused } from "./context/audit.js";
export { type Caller, type ConfigContext, type Context, ROLES, VIAS, visibleTo } from "./context/context.js";
export { approve, decline, refuseRole, reject, review } from "./decide.js";
export { edit } from "./edit.js";
export * as events from "./events.js";
export * as madeFiles from "./files/made.js";
export { isGrantable } from "./grants/offer.js";
export * as grants from "./grants.js";
export * as jobLog from "./job-log.js";
export * as jobs from "./jobs.js";
export { controls, pause, pauseView, resume } from "./pause.js";
export * as plugin from "./plugin.js";
export { resultOfRun, runThroughQueue, startRun } from "./queued-run.js";
export { recover, watchStore } from "./recover.js";
export * as requests from "./requests.js";
export { approvalPolicyOf, channelSecret, usersConfig } from "./resolve/approval-policy.js";
export { BAD_ADDRESS, endpointKey, howToAddKey, localHomeOf, missingInsideMarker } from "./resolve/endpoints.js";
export { captureEnvironment } from "./resolve/environment.js";
export { DEFAULT_TIMEOUT_SECONDS } from "./resolve/resolve.js";
export { revise, reviseInQueue, startRevision } from "./revise.js";
export { stopDirectly, UNRECORDED } from "./run/orphan.js";
export { assertQueueUsable, prepareStored } from "./run/prepare.js";
export { unlessStoreFails } from "./run/progress.js";
export { INTERRUPTED } from "./run/run-hermes.js";
export { runClaimed } from "./run-job.js";
export * as schedules from "./schedules.js";
export * as skills from "./skills.js";
export { prepare, resolveJob, runDirectly, submit } from "./submit.js";
export * as tokens from "./tokens.js";
export { afterEdits, trace } from "./trace.js";
export {
  actionsOfApproval,
  actionView,
  headingOf,
  receiptsOf,
} from "./views/actions.js";
export { describeCard, describeRisks } from "./views/card.js";
export { warningsOf } from "./views/jobs.js";
export { describeReason, reportReceipts } from "./views/report-receipts.js";
export { withStepRules } from "./views/step-rules.js";
export { iso, isoIfSet } from "./views/times.js";
export { waitForRequest } from "./wait.js";
export { assertWorkerCanStart, attachWorker, startWorker, type WorkerControl } from "./worker.js";
