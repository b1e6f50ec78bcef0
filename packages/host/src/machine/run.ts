import { BridgeError, type Env, exec } from "@hermes-action/base";

const DEFAULT_TIMEOUT_MS = 120_000;
export const TRY_AGAIN = "Remove the cause, and run this again.";

export interface RunOptions {
  env: Env;
  input?: string;
  timeoutMs?: number;
}

export interface Ran {
  /** -1 if it could not start, or was stopped. */
  code: number;
  stdout: string;
  /** Both streams. */
  output: string;
}

/** Runs one of the machine's programs to its end. It never throws: whether it worked is found by reading back. */
export async function run(program: string, args: readonly string[], options: RunOptions): Promise<Ran> {
  const { env, input, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  // Detached, so that Ctrl-C lets the step finish and no prompt can reach the terminal.
  const result = await exec(program, args, { cwd: "/", env, input, timeoutMs, detached: true });
  const remark = result.timedOut ? `\nIt did not end in ${timeoutMs / 1000} s.` : "";
  return { code: result.code, stdout: result.stdout, output: result.stdout + result.stderr + remark };
}

/** The end of what a program said, on one line. */
export function outputTail({ output }: Pick<Ran, "output">): string {
  return output.trim().split("\n").slice(-4).join(" ").replace(/\s+/g, " ").slice(-400) || "nothing";
}

export function stepFailed(what: string, ran: Ran, hint: string): BridgeError {
  return new BridgeError("host_failed", `${what} It said: ${outputTail(ran)}`, hint);
}
