export { appendEvents } from "./append.js";
export { readEvents, withEvents } from "./read.js";
export { currentHead, type Verification, verifyLog } from "./verify.js";
