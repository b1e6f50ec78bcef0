export { findBanned } from "./hermes/banned.js";
export { readHermesConfig } from "./hermes/config-file.js";
export { type CronJob, isActive, readCronJobs } from "./hermes/cron-jobs.js";
export { readEnvFile } from "./hermes/env-file.js";
export { type Gateway, gatewayOf, lastTick, platformState, TICK_OVERDUE_MS } from "./hermes/gateway.js";
export { hermesRoot, profileHome, profilesOf } from "./hermes/layout.js";
export { installedSkills } from "./hermes/skills.js";
export { type HostFiles, type HostSource, loadHost, manifestPath } from "./manifest/load.js";
export { type Manifest, type Model, type Profile, settledProfile } from "./manifest/schema.js";
