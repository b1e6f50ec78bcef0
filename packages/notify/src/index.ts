export { type Alert, PendingAlerts, sendAlerts } from "./alerts.js";
export { CHAT_CHANNELS, Channels, type ChatChannel } from "./channels.js";
export type { Decide } from "./poll-telegram.js";
export { sendDue } from "./send-due.js";
export { serveChannels } from "./serve.js";
