import type { RunResult } from "@hermes-action/core";
import { inFlagTerms, requestFrom } from "../arguments/request.js";
import type { Handler } from "../catalogue.js";
import { printAnswer, printError, printJson, printNotice, printWarning } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { untilSignalled } from "../terminal/signals.js";
import { withBridge } from "./with-bridge.js";

const EXIT_DOWNGRADED = 75;

function render(result: RunResult): void {
  printAnswer(result.dryRun ? `${result.stdout}\n` : result.stdout);
  if (result.stderr.trim() && result.error?.code !== "hermes_unavailable")
    printNotice(result.stderr.replace(/^\n+|\n+$/g, ""));
  if (result.sessionId && !result.stderr.includes(result.sessionId)) printNotice(`session_id: ${result.sessionId}`);
  if (result.withheldToolsets.length > 0 && !result.error) {
    printNotice(`withheld in ${result.effective.mode} mode: ${result.withheldToolsets.join(", ")}`);
  }
  result.warnings.forEach(printWarning);
  if (result.status === "cancelled") printNotice("The run was cancelled.");
  if (result.error) printError(result.error);
}

export const run: Handler = (args) =>
  withBridge(args, async (bridge) => {
    const request = await requestFrom(args);
    const progress = startProgress("Starting Hermes");
    const result = await untilSignalled((signal) => {
      signal.addEventListener("abort", () => progress.say("Stopping Hermes"));
      return bridge.run({ ...request, dryRun: args.flag("dry-run"), signal, onEvent: progress.onEvent });
    })
      .catch(inFlagTerms)
      .finally(progress.stop);

    const { mode, requestedMode } = result.effective;
    if (args.flag("fail-on-downgrade") && result.ok && mode !== requestedMode) {
      Object.assign(result, { ok: false, exitCode: EXIT_DOWNGRADED });
    }
    if (args.flag("json")) printJson(result);
    else render(result);
    return result.exitCode;
  });
