import { resolve } from "node:path";
import {
  BridgeError,
  characterBoundary,
  describeCommand,
  findProgram,
  messageOf,
  type StepCheck,
} from "@hermes-action/base";
import { runLimited } from "@hermes-action/runtime";
import type { PreparedRun } from "../run/prepare.js";
import type { Observers } from "../run/run-hermes.js";

const OUTPUT_BYTES = 2000;

type Command = NonNullable<StepCheck["command"]>;

export function checkFailed(message: string): BridgeError {
  const hint = "Nothing was undone. Look at what the step did before you run the pipeline again.";
  return new BridgeError("check_failed", message, hint);
}

/** Throws unless it passes. It may run code that Hermes wrote, so it gets Hermes' environment, limit and guard. */
export async function runCheckCommand(
  command: Command,
  { spec, env }: PreparedRun,
  observers: Observers,
): Promise<void> {
  const { cwd, timeoutSeconds, killGraceSeconds } = spec.settings;
  const [name = "", ...args] = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
  const subject = `The check \`${describeCommand(command)}\``;
  const program = findProgram(name.includes("/") ? resolve(cwd, name) : name, env);
  if (!program) throw checkFailed(`${subject} cannot start: its program was not found.`);

  const { code, timedOut, tail } = await runLimited({
    ...{ program, args, cwd, env },
    signal: observers.signal,
    timeoutMs: timeoutSeconds * 1000,
    graceMs: killGraceSeconds * 1000,
    // The end is where a test run says what failed.
    tailBytes: 2 * OUTPUT_BYTES,
    onStart: observers.onProcess,
  }).catch((error: unknown) => {
    throw checkFailed(`${subject} cannot start: ${messageOf(error)}.`);
  });
  if (code === 0 && !timedOut) return;
  const output = tail.toString("utf8", characterBoundary(tail, Math.max(0, tail.length - OUTPUT_BYTES))).trim();
  const verdict = timedOut ? `did not finish within ${timeoutSeconds} s` : `failed with exit code ${code}`;
  throw checkFailed(`${subject} ${verdict}.${output && ` Its output ends:\n${output}`}`);
}
