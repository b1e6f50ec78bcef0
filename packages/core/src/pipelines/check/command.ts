import { resolve } from "node:path";
import {
  BridgeError,
  characterBoundary,
  describeCommand,
  findProgram,
  messageOf,
  type StepCheck,
} from "@hermes-action/base";
import { supervise } from "@hermes-action/runtime";
import type { Observers } from "../../run/carry-out.js";
import type { Assignment } from "../../run/launch.js";

const OUTPUT_BYTES = 2000;

type Command = NonNullable<StepCheck["command"]>;

export function checkFailed(message: string): BridgeError {
  const hint = "Nothing was undone. Look at what the step did before you run the pipeline again.";
  return new BridgeError("check_failed", message, hint);
}

/** Throws unless it passes. It may run code that Hermes wrote, so it gets Hermes' environment, limit and guard. */
export async function runCheckCommand(
  command: Command,
  { plan, env }: Assignment,
  observers: Observers,
): Promise<void> {
  const { cwd, timeoutSeconds, killGraceSeconds } = plan.settings;
  const [name = "", ...args] = typeof command === "string" ? ["/bin/sh", "-c", command] : command;
  const subject = `The check \`${describeCommand(command)}\``;
  const program = findProgram(name.includes("/") ? resolve(cwd, name) : name, env);
  if (!program) throw checkFailed(`${subject} cannot start: its program was not found.`);

  // The end is where a test run says what failed.
  let tail = Buffer.alloc(0);
  const keep = (chunk: Buffer): void => {
    tail = Buffer.concat([tail, chunk.subarray(-2 * OUTPUT_BYTES)]).subarray(-2 * OUTPUT_BYTES);
  };
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), timeoutSeconds * 1000);
  const { code } = await supervise({
    ...{ program, args, cwd, env },
    signal: AbortSignal.any([late.signal, ...(observers.signal ? [observers.signal] : [])]),
    withDescendants: true,
    graceMs: killGraceSeconds * 1000,
    onStart: observers.onProcess,
    onStdout: keep,
    onStderr: keep,
  })
    .catch((error: unknown) => {
      throw checkFailed(`${subject} cannot start: ${messageOf(error)}.`);
    })
    .finally(() => clearTimeout(timer));
  if (code === 0 && !late.signal.aborted) return;
  const output = tail.toString("utf8", characterBoundary(tail, Math.max(0, tail.length - OUTPUT_BYTES))).trim();
  const verdict = late.signal.aborted ? `did not finish within ${timeoutSeconds} s` : `failed with exit code ${code}`;
  throw checkFailed(`${subject} ${verdict}.${output && ` Its output ends:\n${output}`}`);
}
