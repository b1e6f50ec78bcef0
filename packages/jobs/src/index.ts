export type { Part } from "./answers.js";
export { Changes } from "./changes.js";
export { type JobEnd, notice } from "./jobs.js";
export type { Accepted, Key } from "./keys.js";
export { isLocked, type Lock, type Owner, tryLock } from "./lock.js";
export type { Message } from "./messages.js";
export { UpgradeBlocked } from "./migrations.js";
export { auditEvent } from "./outbox.js";
export type * from "./records.js";
export {
  type DeliveryRecord,
  RUN_STATES,
  type RunRecord,
  type RunState,
  type StepRecord,
  type StepResult,
  type StepState,
} from "./runs/records.js";
export { finalSteps, readySteps } from "./runs/rules.js";
export { NOTHING_TO_DELIVER, type RunFilter } from "./runs/runs.js";
export { isFinished } from "./states.js";
export { Store } from "./store.js";
export { summarise } from "./summary.js";
