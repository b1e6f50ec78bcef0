export { BridgeError, type ErrorCode, type Mode, type Risk, type RunEvent, type RunResult } from "@hermes-action/base";
export type { Runtime } from "@hermes-action/runtime";
export type { Bridge } from "./api.js";
export { createBridge } from "./bridge.js";
export type { Approval, Job, JobResult } from "./record/views.js";
export type { RunRequest } from "./resolve/request.js";
export type { BridgeOptions } from "./scope.js";
