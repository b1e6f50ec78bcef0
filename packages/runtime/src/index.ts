export { hermesEnvironment } from "./environment.js";
export { describeWithoutHermes, HermesCli } from "./hermes-cli/adapter.js";
export type { Launch, Outcome, RunHooks, Runtime, RuntimeStatus, Task } from "./port.js";
