// The gate as the plugin keeps it running: one JSON request a line on stdin, one answer a line on stdout. The plugin
// sends `ping` before each call, and runs the hook itself if that is not answered. So to leave is always safe.
import { statSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { parseJsonObject, RESULT_OVERDUE_MS, toBridgeError } from "@hermes-action/base";
import { type Output, prepareToJudge, recoverStore } from "@hermes-action/core/internal";
import { PLUGIN_VERSION } from "@hermes-action/runtime/plugin";
import { faultReason } from "./gate-decision.js";

const IDLE_MS = 60_000;
// A line closes a moment before its process has ended, and the store is looked over at most twice a second.
const DYING_MS = 600;

/** Of the file that the hook's entry leads to now. */
function installation(): string {
  const script = statSync(process.argv[1] ?? "", { throwIfNoEntry: false });
  return `${script?.ino} ${script?.ctimeMs}`;
}

const answer = (message: object): unknown => process.stdout.write(`${JSON.stringify(message)}\n`);

type Judge = (hookInput: string, hungUp: AbortSignal) => Promise<Output<"gate.intercept">>;

export async function answerLines(judge: Judge): Promise<void> {
  const own = installation();
  void prepareToJudge(process.env);
  const lines = createInterface({ input: process.stdin });
  // A Hermes that restarts itself keeps its pid, so only the line tells that nobody would make a held call.
  let hungUp = new AbortController();
  lines.once("close", () => hungUp.abort());
  const awaitingResult = new Set<string>();
  // While a result is owed, the gate may be the only one to see Hermes die.
  const leaveLater = (): NodeJS.Timeout =>
    setTimeout(() => lines.close(), awaitingResult.size > 0 ? RESULT_OVERDUE_MS : IDLE_MS).unref();
  let idle = leaveLater();
  try {
    for await (const line of lines) {
      clearTimeout(idle);
      const { op, hookInput } = parseJsonObject(line) ?? {};
      if (op === "ping" && installation() === own) answer({ version: PLUGIN_VERSION });
      else if (op === "gate" && typeof hookInput === "string") {
        // A signal keeps a trace of each one that is derived from it.
        if (!hungUp.signal.aborted) hungUp = new AbortController();
        const { block, actionId, reportedId } = await judge(hookInput, hungUp.signal);
        if (actionId) awaitingResult.add(actionId);
        if (reportedId) awaitingResult.delete(reportedId);
        answer(block === undefined ? { pass: true, actionId } : { pass: false, text: block });
      } else return;
      idle = leaveLater();
    }
  } catch (error) {
    // It leaves as well, so that no fault outlasts its call.
    answer({ pass: false, fault: true, text: faultReason(toBridgeError(error)) });
  } finally {
    process.stdin.destroy();
  }
  if (awaitingResult.size === 0) return;
  // If Hermes has died, whoever opens the store next ends its actions. That might be days from now.
  await delay(DYING_MS);
  await recoverStore(process.env);
}
