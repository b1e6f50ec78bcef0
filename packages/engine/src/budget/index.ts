export { countedCosts, inUsd } from "./counted-costs.js";
export { hostSince } from "./host-age.js";
export { includedProviders } from "./rules.js";
export { heldSchedules } from "./schedules.js";
export { budgetOf, limitIn, monthOf, raise, show, withCostsAhead } from "./state.js";
export { affordable, assertNotSpent, budgetWarnings, queueBudget, stoppedProviders } from "./stop.js";
export { spentNotice } from "./texts.js";
