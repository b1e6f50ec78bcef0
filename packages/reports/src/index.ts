export { type Costs, costs } from "./console/costs.js";
export { type Health, health, type Overview, overview } from "./console/health.js";
export { listEvents, verify } from "./record/audit.js";
export { since, today } from "./record/day.js";
