import { pass } from "@hermes-action/base";
import { withStore } from "@hermes-action/core/internal";
import { BOT_ID } from "@hermes-action/jobs";
import { problem } from "../worded.js";
import { type Finding, hasStore, type View } from "./probe.js";

/** A bot that can still send looks well from the phone, while every tap and /stop goes astray. */
export async function checkTelegram(view: View): Promise<Finding> {
  const { host } = view;
  if (!host.config.telegram || !hasStore(view)) return [];
  const fault = await withStore(host.env, ({ bot }) => bot.find(BOT_ID)?.pollFault);
  return [fault ? problem("telegram", (t) => t.cannotPoll(fault)) : pass("telegram", "No poll of the bot is failing.")];
}
