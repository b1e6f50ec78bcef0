// For our own frontends, which must say who is calling. Not a public interface: any release may change it.
export { isInsideHermes } from "@hermes-action/policy";
export { type FrontendBridge, openBridge } from "./bridge.js";
export { describeAction } from "./consent/describe.js";
export { MAX_REQUEST_BYTES } from "./resolve/request.js";
export { VERSION } from "./version.js";
