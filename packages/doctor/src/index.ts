export { diagnose } from "./diagnose.js";
export { reportTools } from "./tools.js";
