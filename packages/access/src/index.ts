export { RUN_HEADER } from "@hermes-action/remote/host";
export { readNamedTokens, whenTokensMayChange } from "./named-tokens.js";
export { environmentOfCall } from "./nested-calls.js";
export { assertOffered, type DeviceRecord, noteUse, pairDevice } from "./pairing.js";
export { type Listener, markServing, runningServers } from "./servers.js";
