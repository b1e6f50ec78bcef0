import { exitCodeOfAbort, hasCode, invalidRequest } from "@hermes-action/base";
import { improve as improveSkill } from "@hermes-action/operations";
import { isInsideHermes } from "@hermes-action/policy";
import type { Arguments, Handler } from "../arguments/parse.js";
import { hasPerson } from "../terminal/confirm.js";
import { printNotice } from "../terminal/output.js";
import { untilSignalled } from "../terminal/signals.js";
import { approveAtTerminal } from "./approvals.js";
import { hostSource } from "./host-source.js";
import { reportImprovement } from "./skill-change.js";

function chosenBy(args: Arguments): Parameters<typeof improveSkill>[1] {
  const [[skill], profile, auto] = [args.words, args.text("profile"), args.flag("auto")];
  if (auto && skill === undefined && profile === undefined) return "auto";
  if (!auto && skill && profile) return { skill, profile };
  const hint = "Usage: hermes-action improve SKILL --profile NAME, or hermes-action improve --auto";
  throw invalidRequest("improve needs a skill and its profile, or --auto alone.", hint);
}

export const improve: Handler = async (args) => {
  const chosen = chosenBy(args);
  const { improvement, stopped } = await untilSignalled(async (signal) => ({
    improvement: await improveSkill(hostSource(args), chosen, { signal, attended: hasPerson(), log: printNotice }),
    stopped: signal.aborted && exitCodeOfAbort(signal),
  }));
  const canAsk = !stopped && hasPerson() && !isInsideHermes(process.env) && !args.flag("json");
  const exitCode = reportImprovement(improvement, args);
  if (!canAsk || improvement.status !== "awaiting_approval") return stopped || exitCode;
  return approveAtTerminal(improvement.id, args).catch((error: unknown) => {
    // It can still be approved where it may be.
    if (hasCode(error, "channel_not_allowed")) return exitCode;
    throw error;
  });
};
