import { dayText } from "@hermes-action/notify";
import type { Handler } from "../arguments/parse.js";
import { printReport } from "../terminal/output.js";
import { callOnce } from "./with-client.js";

export const today: Handler = async (args) => {
  const day = await callOnce(args, "today", { date: args.text("date") });
  printReport(args, day, `${dayText(day, { language: "en" }, { detail: "whole" })}\n`);
  return 0;
};
