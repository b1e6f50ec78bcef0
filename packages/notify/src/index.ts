export { type Alert, PendingAlerts, sendAlerts } from "./alerts.js";
export type { MethodsFor } from "./bot/methods.js";
export { serveChannels } from "./bot/serve.js";
export { CHAT_CHANNELS, Channels, type ChatChannel } from "./channels.js";
export { dayText } from "./day/day-text.js";
