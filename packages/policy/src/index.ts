export { assertNotBanned, banOnKey, banOnName, banOnUrl } from "./bans.js";
export { type Ask, decide, decideApproved, type Rules } from "./decide.js";
export { coversTool, decidingGate, type Gate, plainToolName, type ToolCall } from "./gates.js";
export { judge, type Setting, strictest, type Verdict } from "./judge.js";
export { nestingLevel } from "./level.js";
export { isInsideHermes, type Nesting, readNesting } from "./nesting.js";
export { detectRisks } from "./risks.js";
export { acts, isToolGranted, NO_MCP } from "./toolsets.js";
