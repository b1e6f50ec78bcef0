// For our own frontends, which must say who is calling. Not a public interface: any release may change it.
export { isInsideHermes } from "@hermes-action/policy";
export { openBridge } from "./bridge.js";
export { MAX_REQUEST_BYTES } from "./resolve/request.js";
export { VERSION } from "./version.js";
