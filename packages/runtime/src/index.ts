export { basicEnvironment, hermesEnvironment, mayPass } from "./environment.js";
export { baseUrl, isLoopback } from "./hermes-api/address.js";
export { isRemoteRun, stopRemoteOrphan } from "./hermes-api/remains.js";
export { describeWithoutHermes, HermesCli } from "./hermes-cli/adapter.js";
export { findHermes } from "./hermes-cli/probe.js";
export { activeProfile, hermesHome, profileHomes } from "./hermes-cli/profile.js";
export type { CommandQuestion, Launch, Outcome, RunHooks, Runtime, RuntimeStatus, Task } from "./port.js";
export { stopOrphan } from "./process/guard.js";
export { SPARE_ARGUMENT } from "./process/stop.js";
