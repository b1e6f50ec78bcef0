// For our own frontends, which must say who is calling. Not a public interface: any release may change it.
export { NOTHING_TO_DELIVER } from "@hermes-action/jobs";
export { isInsideHermes } from "@hermes-action/policy";
export { findHermes } from "@hermes-action/runtime";
export { type AgentBridge, openAgentBridge } from "./agent-bridge.js";
export { type FrontendBridge, openBridge } from "./bridge.js";
export type { Confirm, Delegation, FormAnswer } from "./consent/agent.js";
export { describeAction } from "./consent/describe.js";
export type { Pipelines } from "./pipelines/api.js";
export type { PipelineRun } from "./pipelines/view.js";
export type { PendingApproval } from "./record/views.js";
export type { AgentRequest } from "./resolve/request.js";
export { MAX_REQUEST_BYTES } from "./resolve/request.js";
export type { Agent } from "./scope.js";
export { VERSION } from "./version.js";
