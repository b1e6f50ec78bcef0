import { setImmediate } from "node:timers/promises";
import { BridgeError, exitCodeOfAbort, hasCode, resolveUserPath } from "@hermes-action/base";
import { type Guide, readAnswers, type SetUpHost, setUpHost } from "@hermes-action/host";
import type { Handler } from "../arguments/parse.js";
import { renderCheck } from "../terminal/checks.js";
import { hasPerson } from "../terminal/confirm.js";
import { printReport } from "../terminal/output.js";
import { runInTerminal, scriptDialogue, terminalDialogue } from "../terminal/prompts.js";
import { untilSignalled } from "../terminal/signals.js";
import { hostOptions } from "./host.js";
import { renderOutcome, renderPlan } from "./render-host.js";
import { tryApproval } from "./test-approval.js";

const EXIT_LEFT = 130;
const AGAIN = "hermes-action host setup";

function guideFor(isScript: boolean, signal: AbortSignal, runLogin: (command: string) => Promise<void>): Guide {
  const dialogue = isScript
    ? scriptDialogue(signal)
    : terminalDialogue("Set up an always-on host. Ctrl-C leaves, and your answers are kept.", signal);
  const logIn: Guide["logIn"] = ({ text, command }) => {
    dialogue.say(`${text} Ctrl-C puts it off.\n$ ${command}`);
    return runLogin(command);
  };
  return {
    ...dialogue,
    showPlan: (plan) => dialogue.say(renderPlan(plan, false, "").trimEnd()),
    ...(!isScript && { logIn }),
  };
}

/** Says what the apply and the checks have found. True if a test approval can work. */
function tellState({ applied, checks, lead }: SetUpHost, { say, warn }: Guide): boolean {
  for (const outcome of applied.changes) if (outcome.status === "failed") warn(renderOutcome(outcome).trimEnd());
  if (!applied.ok) return false;
  const open = checks.filter(({ status }) => status !== "pass");
  say([`${checks.length - open.length} of ${checks.length} checks pass.`, ...open.map(renderCheck)].join("\n"));
  return !checks.some(({ id, status }) => status === "fail" && [`login:${lead}`, `gate:${lead}`].includes(id));
}

export const setup: Handler = async (args, program) => {
  const file = args.text("answers");
  if (file === undefined && !hasPerson())
    throw new BridgeError(
      "confirmation_required",
      "There is no terminal to ask on.",
      "Give the answers with --answers FILE.",
    );
  const answers = file === undefined ? undefined : readAnswers(resolveUserPath(file, process.cwd(), process.env));
  let isLoggingIn = false;
  const runLogin = (command: string): Promise<void> => {
    isLoggingIn = true;
    // The same Ctrl-C may reach us after the login has ended of it.
    return runInTerminal(command)
      .then(() => setImmediate())
      .finally(() => {
        isLoggingIn = false;
      });
  };
  const work = async (signal: AbortSignal): Promise<number> => {
    const guide = guideFor(answers !== undefined, signal, runLogin);
    try {
      const host = await setUpHost({ ...hostOptions(args, program), answers }, guide);
      const request = answers?.test;
      const test = tellState(host, guide) && request !== false ? await tryApproval(host, request, guide) : undefined;
      const isTried = request === false ? host.applied.ok : test?.outcome === "done";
      host.note({ finished: isTried });
      const ok = isTried && host.checks.every(({ status }) => status !== "fail");
      const verdict = ok
        ? "The host is ready."
        : isTried
          ? "The host runs, but some checks fail. Put them right, and run: hermes-action host verify"
          : `The set-up is not finished. Put right what is named above, and run: ${AGAIN}`;
      const chat = isTried ? `To talk to ${host.lead}, open https://t.me/${host.chatBot} and press Start.\n` : "";
      printReport(args, { ...host.applied, ok, checks: host.checks, test }, `\n${verdict}\n${chat}`);
      return ok ? 0 : 1;
    } catch (error) {
      if (!hasCode(error, "cancelled") || args.flag("json")) throw error;
      guide.say(`${error.message} ${error.hint}`);
      return signal.aborted ? exitCodeOfAbort(signal) : EXIT_LEFT;
    }
  };
  return untilSignalled(work, (name) => isLoggingIn && name === "SIGINT");
};
