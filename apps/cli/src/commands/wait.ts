// --wait: follows a request to its receipts. Whatever ends the wait leaves the request as it is.
import {
  compact,
  exitCodeOfAbort,
  type RequestResult,
  type RunEvent,
  shortId,
  toBridgeError,
} from "@hermes-action/base";
import { type Client, type Input, waitForRequest } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";
import { LiveText } from "../terminal/live-text.js";
import { printError, printJson, printNotice } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { untilSignalled } from "../terminal/signals.js";
import { formatTime } from "../terminal/table.js";
import { canAsk, putQuestion } from "./approve.js";
import { followCommand } from "./follow.js";
import { askingAboutCommands } from "./held-command.js";
import { isNews, printHowToApprove } from "./render-approval.js";
import { formatReceipts } from "./render-receipts.js";
import { nextCommand, printOutput, printRun, printRunNotes } from "./render-run.js";

function awaited({ waitingFor, jobId = "", approvalId = "" }: RequestResult): string | undefined {
  const texts = {
    queue: `the job ${shortId(jobId)} to start`,
    hermes: `Hermes, in the job ${shortId(jobId)}`,
    approval: `a yes to the approval ${shortId(approvalId)}`,
    actions: "the approved actions to be made",
    resume: "the pause to end",
  };
  return waitingFor && texts[waitingFor];
}

/** Asks the person here, if there is one. The phone is asked too, and `withdrawn` aborts once anyone has decided. */
async function seekYes(
  client: Client,
  standing: RequestResult,
  args: Arguments,
  withdrawn: AbortSignal,
): Promise<void> {
  const { approvalId: id = "", receipts, requestedMode } = standing;
  const approval = await client.call("approvals.get", { id });
  if (approval.status !== "awaiting_approval") return;
  printNotice(`It expires at ${formatTime(approval.expiresAt)}.`);
  if (requestedMode !== "execute" || !(await canAsk(client, approval, args))) {
    if (approval.actions) printNotice(formatReceipts(approval.actions).trimEnd());
    return printHowToApprove(approval, receipts, args);
  }
  if (await putQuestion(client, id, args, withdrawn)) return;
  printNotice(withdrawn.aborted ? "" : "Not approved here. It stays pending, and the wait goes on until Ctrl-C.");
}

interface Waited {
  result: RequestResult;
  /** Prints what has not been streamed of the answer. */
  show(answer: string): void;
}

async function watch(
  client: Client,
  id: string,
  args: Arguments,
  seconds: number | undefined,
  signal: AbortSignal,
): Promise<Waited> {
  let [live, progress, question] = [new LiveText(), startProgress("Waiting"), new AbortController()];
  let asked = Promise.resolve();
  let said: string | undefined;
  const onWaiting = async (standing: RequestResult): Promise<void> => {
    const what = awaited(standing);
    if (what === said) return;
    said = what;
    question.abort();
    await asked;
    progress.stop();
    live.finish("");
    live = new LiveText();
    printNotice(`Waiting for ${what}.`);
    if (standing.waitingFor !== "approval") progress = startProgress("Waiting");
    // A call that a running Hermes holds comes as an event.
    else if (standing.status !== "running") {
      question = new AbortController();
      asked = seekYes(client, standing, args, question.signal).catch((error: unknown) =>
        printError(toBridgeError(error)),
      );
    }
  };
  const show = (event: RunEvent): void => {
    progress.onEvent(event);
    if (event.type !== "text" || args.flag("json")) return;
    progress.stop();
    live.add(event.text);
  };
  try {
    const result = await askingAboutCommands(client, args, show, (onEvent) =>
      waitForRequest(client, { id, timeoutSeconds: seconds }, { signal, onEvent, onWaiting }),
    );
    // Whoever pressed Ctrl-C must still learn that something may have happened.
    const isInterrupted = signal.aborted && result.outcome === "waiting";
    return {
      result: isInterrupted ? { ...result, exitCode: exitCodeOfAbort(signal) } : result,
      show: (answer) => live.finish(answer),
    };
  } finally {
    question.abort();
    progress.stop();
    await asked;
  }
}

/** With --json, stdout gets `json` and stderr only the way to go on. */
function report({ result, show }: Waited, args: Arguments, json: object): number {
  const { outcome, waitingFor, status, answer, receipts, warnings, output, jobId, approvalId = "" } = result;
  if (args.flag("json")) printJson(json);
  else {
    // A second wait prints the answer, and a script that joins both must not get it twice.
    if (waitingFor) show("");
    else printOutput(result, answer, show);
    const facts = { ...result, warnings: warnings.filter(isNews) };
    printRunNotes(facts, output?.stderr ?? "", result.effectiveMode ?? "", formatReceipts(receipts));
    if (!waitingFor && outcome !== "done" && !result.error) printNotice(`The job ended as ${status}.`);
  }
  if (waitingFor) {
    const stop = nextCommand(jobId ? `jobs cancel ${shortId(jobId)}` : `approvals reject ${shortId(approvalId)}`, args);
    const again = followCommand(jobId ?? approvalId, args);
    printNotice(
      `The request still waits for ${awaited(result)}. Go on waiting with ${again}, or stop it with \`${stop}\`.`,
    );
  }
  return result.exitCode;
}

/** For a job's or an approval's id. */
export async function waitAndPrint(client: Client, id: string, args: Arguments, seconds?: number): Promise<number> {
  const waited = await untilSignalled((signal) => watch(client, id, args, seconds, signal));
  return report(waited, args, waited.result);
}

/** It goes through the queue, since a run in this process could not outlive the wait. */
export function runAndWait(
  client: Client,
  request: Input<"requests.start">,
  args: Arguments,
  seconds?: number,
): Promise<number> {
  return untilSignalled(async (signal) => {
    const { jobId, repeated, planned } = await client.call("requests.start", request, { signal });
    if (!jobId) {
      printRun({ ...planned, receipts: [] }, args);
      return planned.exitCode;
    }
    const first = repeated ? ["This idempotency key was used before, so nothing new was started."] : [];
    const { result, show } = await watch(client, jobId, args, seconds, signal);
    const warnings = [...new Set([...first, ...planned.warnings, ...result.warnings])];
    const { output, answer, status } = result;
    const asRun = compact({
      ...{ ...planned, ...result, warnings, output: undefined, stdout: answer, stderr: output?.stderr ?? "" },
      ...{ timedOut: status === "timed_out", outputTruncated: output?.truncated ?? false },
    });
    return report({ result: { ...result, warnings }, show }, args, asRun);
  });
}
