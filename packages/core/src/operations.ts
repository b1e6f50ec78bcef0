// Everything that needs the store. It is loaded on first use, so that a dry run does not pay for SQLite.

export * as agent from "./consent/agent.js";
export * as approvals from "./consent/approvals.js";
export { revise } from "./consent/revise.js";
export * as pipelines from "./pipelines/runs.js";
export { atDesk } from "./record/desk.js";
export { cancel } from "./run/cancel.js";
export { runDirectly } from "./run/direct.js";
export * as jobs from "./run/queue.js";
