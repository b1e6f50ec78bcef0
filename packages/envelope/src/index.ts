export { buildEnvelope } from "./envelope.js";
export { git } from "./git.js";
export { type Context, readContext } from "./read-context.js";
export { MAX_FILE_BYTES } from "./read-file.js";
export { describeWorkspace } from "./workspace.js";
