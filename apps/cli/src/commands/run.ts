import type { RunRequest, RunResult } from "@hermes-action/core";
import type { Client } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { requestFrom } from "../arguments/request.js";
import { hasPerson } from "../terminal/confirm.js";
import { printAnswer, printJson, printNotice } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { untilSignalled } from "../terminal/signals.js";
import { pendingApproval } from "./follow.js";
import { askingAboutCommands } from "./held-command.js";
import { printAftermath, printBeforeQuestion, printHowToApprove } from "./render-run.js";
import { withClient } from "./with-client.js";

const EXIT_DOWNGRADED = 75;

export function downgradeExitCode(args: Arguments, requested: string, effective: string): number {
  return args.flag("fail-on-downgrade") && requested !== effective ? EXIT_DOWNGRADED : 0;
}

/** Runs Hermes in this process, with progress, until it ends or a signal stops it. Then prints the result, or asks for its yes. */
export async function runAndPrint(
  client: Client,
  args: Arguments,
  start: (observers: Pick<RunRequest, "signal" | "onEvent">) => Promise<RunResult>,
): Promise<number> {
  const progress = startProgress("Starting Hermes");
  const finished = await untilSignalled((signal) => {
    signal.addEventListener("abort", () => progress.say("Stopping Hermes"));
    return start({ signal, onEvent: progress.onEvent });
  }).finally(progress.stop);

  const exitCode =
    finished.exitCode || downgradeExitCode(args, finished.effective.requestedMode, finished.effective.mode);
  const result = { ...finished, ok: finished.ok && exitCode === 0, exitCode };
  const { mode, requestedMode } = result.effective;
  const pending = result.status === "awaiting_approval" ? await pendingApproval(client, result) : undefined;
  // Whoever asked for request-approval, or for a downgrade to fail, wants the approval left open.
  if (pending && requestedMode === "execute" && !args.flag("fail-on-downgrade") && hasPerson()) {
    const { approveAndFollow, canAsk } = await import("./approve.js");
    if (await canAsk(client, pending, args)) {
      printBeforeQuestion(result, mode, printAnswer);
      return (await approveAndFollow(client, pending.id, args)) || exitCode;
    }
  }
  if (args.flag("json")) printJson(result);
  else {
    printAnswer(result.dryRun ? `${result.stdout}\n` : result.stdout);
    printAftermath(result, result.stderr, mode);
    if (result.status === "cancelled") printNotice("The run was cancelled.");
  }
  if (pending) printHowToApprove(pending, result.receipts ?? [], args);
  return exitCode;
}

export const run: Handler = (args) =>
  withClient(args, async (client) => {
    const request = await requestFrom(args);
    return runAndPrint(client, args, ({ signal, onEvent: show }) =>
      askingAboutCommands(client, args, show, (onEvent) =>
        client.call(args.flag("dry-run") ? "requests.dryRun" : "requests.run", request, { signal, onEvent }),
      ),
    );
  });
