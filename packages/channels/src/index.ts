export { ChannelFailure, clip } from "./failure.js";
export { postToSlack } from "./slack.js";
export { type Incoming, MAX_MESSAGE, Telegram } from "./telegram.js";
