export { AGENTS, ENTRY_NAME, SKILL_NAME } from "./agents.js";
export { applyChanges } from "./apply.js";
export { HINT, SKILL } from "./content.js";
export { inspectAgent } from "./inspect.js";
export { planChanges, TARGETS, type Target, type Wish } from "./plan.js";
export { FORWARDED, type Installation, type LocalServer, localServer, remoteServer, type Server } from "./server.js";
export { snippetsFor } from "./snippets.js";
export type { Change, Step } from "./step.js";
