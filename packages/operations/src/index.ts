export { improve } from "./improve/improve.js";
export { type Improvement, settleImprovement } from "./improve/outcome.js";
export { usageAsCsv, usageAsMarkdown } from "./usage/formats.js";
export { type UsageReport, usageReport } from "./usage/report.js";
export { sectionsOf, titleOf } from "./usage/sections.js";
export { watch, watchOnce } from "./watch/watch.js";
