export type { NewAction } from "./actions.js";
export type { ActivityFilter } from "./activity.js";
export type { NewApproval } from "./approvals.js";
export { type AuditDetails, type AuditTarget, auditEvent } from "./audit-queue.js";
export type { Batch } from "./batches.js";
export { Changes } from "./db/changes.js";
export { Clock, isInDoubt } from "./db/clock.js";
export { isLocked, type Lock, type Owner, Owners, removeStaleLocks, tryLock } from "./db/lock.js";
export { UpgradeBlocked } from "./db/migrations.js";
export { describePause, PauseFile, type PauseRecord } from "./db/pause.js";
export type { NewDevice } from "./devices.js";
export type { EventPage } from "./events.js";
export type { NewGrant } from "./grants.js";
export type { Span } from "./history.js";
export type { JobEnd } from "./jobs.js";
export type { Accepted, Key } from "./keys.js";
export type { NewNotification } from "./notifications.js";
export {
  type ActionRecord,
  isOpenAction,
  isSuperseded,
  isToldOnItsOwn,
  type PinnedFile,
  shortfallOf,
  type ToolDefinition,
} from "./records/actions.js";
export { type ApprovalContent, type ApprovalRecord, runOf, type Subject } from "./records/approvals.js";
export { BOT_ID, type BotRecord } from "./records/bot.js";
export type { DeviceRecord } from "./records/devices.js";
export type { Amounts, GrantRecord } from "./records/grants.js";
export {
  type ApprovalSpec,
  emptyReport,
  isApproved,
  isOutOfTime,
  type JobEnvironment,
  type JobRecord,
  type JobScope,
  type JobSpec,
  type Rehearsed,
  type Report,
} from "./records/jobs.js";
export type { Intent, Notification, NotificationOf, Topic } from "./records/notifications.js";
export { ImprovementRecord, NoteRecord, type Outage, ProblemRecord, type ServiceReport } from "./records/operations.js";
export type { Actor, Origin } from "./records/origin.js";
export { finalSteps, readySteps } from "./records/run-rules.js";
export type { RunRecord, StepRecord, StepResult } from "./records/runs.js";
export { isFinished } from "./records/states.js";
export { type Summary, summarise } from "./records/summary.js";
export type { TokenRecord } from "./records/tokens.js";
export { RECORD_LIFETIME_MS, RUN_LIFETIME_MS, Store } from "./store.js";
export { titleFrom } from "./title.js";
