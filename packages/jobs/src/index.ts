export { type JobEnd, notice } from "./jobs.js";
export type { Accepted, Key } from "./keys.js";
export { isLocked, type Lock, type Owner, tryLock } from "./lock.js";
export type { Message } from "./messages.js";
export { auditEvent } from "./outbox.js";
export type * from "./records.js";
export { isFinished } from "./states.js";
export { Store } from "./store.js";
export { summarise } from "./summary.js";
