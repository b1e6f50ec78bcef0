// For our own frontends, which must say who is calling. Not a public interface: any release may change it.
export type { Caller } from "@hermes-action/engine/context";
export { MAX_REQUEST_BYTES } from "@hermes-action/engine/request";
export { submitJob } from "./bridge.js";
export { type CallOptions, Client, type ClientOptions } from "./client.js";
export { allMethods, findMethod, type Input, type MethodName, type Output } from "./methods.js";
export { prepareToJudge } from "./prepare-to-judge.js";
export { saveFiles } from "./save-files.js";
export { waitForJob, waitForRequest, waitForRun, whileAttending } from "./waiting.js";
export { recoverStore, withStore } from "./with-store.js";
export { linkCommand } from "./worker/start.js";
