export { appendEvents } from "./append.js";
export { type AuditEvent, auditPath, type Phase } from "./event.js";
export { type AuditFilter, readEvents } from "./read.js";
