export { appendEvents } from "./append.js";
export { type AuditFilter, readEvents } from "./read.js";
