export { drivePipelines } from "./drive.js";
export { resultMessage } from "./result-message.js";
export { cancel, get, list, wait } from "./runs.js";
export { start } from "./start.js";
