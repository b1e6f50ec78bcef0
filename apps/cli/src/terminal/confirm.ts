import { createInterface } from "node:readline";
import { setTimeout as delay, setImmediate } from "node:timers/promises";
import { BridgeError } from "@hermes-action/base";

// More than a person or a paste could have left.
const MAX_TYPED_AHEAD = 1024 * 1024;
const QUIET_MS = 100;

export function hasPerson(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** For a command that lets something happen, and so is not for a script or an agent. */
export function assertPerson(doing: string, hint: string): void {
  if (hasPerson()) return;
  throw new BridgeError("confirmation_required", `${doing} needs a person at a terminal, and there is none.`, hint);
}

/** What was typed before a question was shown does not answer it. False if the input has ended, or never stops. */
export async function dropTypedAhead(signal?: AbortSignal): Promise<boolean> {
  const { stdin } = process;
  let dropped = 0;
  let hasFailed = false;
  const drop = (chunk: Buffer): void => {
    dropped += chunk.length;
  };
  const fail = (): void => {
    hasFailed = true;
  };
  // Only in raw mode does a terminal give up a line that has not been ended.
  stdin.on("error", fail).setRawMode(true).on("data", drop).resume();
  for (let before = -1; before < dropped && dropped <= MAX_TYPED_AHEAD && !signal?.aborted; ) {
    before = dropped;
    await delay(QUIET_MS);
    // The extra turn lets a busy event loop read once more after the timer.
    await setImmediate();
  }
  stdin.pause().off("data", drop).setRawMode(false).off("error", fail);
  return !hasFailed && !signal?.aborted && stdin.readable && dropped <= MAX_TYPED_AHEAD;
}

export const askForYes = (question: string, signal?: AbortSignal): Promise<boolean> =>
  readYes(`${question} Type "yes": `, signal);

/** Only the word, typed after the prompt, counts. The end of input and Ctrl-C are a no. */
export async function readYes(prompt: string, signal?: AbortSignal): Promise<boolean> {
  if (!(await dropTypedAhead(signal))) return false;
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(prompt);
  return new Promise((resolve) => {
    lines.once("line", (line) => {
      resolve(line.normalize("NFKC").trim().toLowerCase() === "yes");
      lines.close();
    });
    lines.once("close", () => resolve(false));
  });
}
