import { spawn } from "node:child_process";
import { BridgeError, type Env, messageOf } from "@hermes-action/base";

const MAX_OUTPUT = 1024 * 1024;
const DEFAULT_TIMEOUT_MS = 120_000;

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
export function run(program: string, args: readonly string[], options: RunOptions): Promise<Ran> {
  const { env, input = "", timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  return new Promise((resolve) => {
    // In a session of its own, so that Ctrl-C lets the step finish and no prompt can reach the terminal.
    const child = spawn(program, args, { cwd: "/", env, detached: true, timeout: timeoutMs, killSignal: "SIGKILL" });
    const streams = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        streams[name] = (streams[name] + text).slice(-MAX_OUTPUT);
      });
    }
    const end = (code: number | null, remark = ""): void => {
      for (const stream of child.stdio) stream?.destroy();
      resolve({ code: code ?? -1, stdout: streams.stdout, output: `${streams.stdout}${streams.stderr}${remark}` });
    };
    const ended = (code: number | null): void =>
      end(code, child.killed ? `\nIt did not end in ${timeoutMs / 1000} s.` : "");
    child.stdin.on("error", () => {}).end(input);
    child.once("error", (error) => end(null, messageOf(error)));
    child.once("close", ended);
    // A daemon that it started may hold the pipes open.
    child.once("exit", (code) => setTimeout(ended, 1000, code).unref());
  });
}

/** The end of what a program said, on one line. */
export function lastWords({ output }: Pick<Ran, "output">): string {
  return output.trim().split("\n").slice(-4).join(" ").replace(/\s+/g, " ").slice(-400) || "nothing";
}

export function stepFailed(what: string, ran: Ran, hint: string): BridgeError {
  return new BridgeError("host_failed", `${what} It said: ${lastWords(ran)}`, hint);
}
