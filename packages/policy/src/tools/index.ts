export { CATALOGUE } from "./catalogue.js";
export { type Classification, classify } from "./classify.js";
export { type GateProblem, gateProblems, type LiveTool } from "./gate-problems.js";
export { splitToolName, type ToolName } from "./names.js";
export { summarise } from "./summarise.js";
