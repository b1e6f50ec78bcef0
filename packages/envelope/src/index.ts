export { buildEnvelope } from "./envelope.js";
export { git } from "./git.js";
export { type Context, type ContextOptions, readContext } from "./read-context.js";
export { describeWorkspace } from "./workspace.js";
