import type { Readable } from "node:stream";
import { messageOf } from "./errors.js";
import type { Env } from "./run-spec.js";

const DEFAULT_MAX_BYTES = 1024 * 1024;
// A daemon that the program started may hold its pipes open for ever.
const DRAIN_MS = 1000;

export interface ExecOptions {
  cwd: string;
  /** The whole environment. Nothing is inherited. */
  env: Env;
  /** Without it, stdin is /dev/null. */
  input?: string;
  /** After this time the program gets SIGKILL. */
  timeoutMs: number;
  /** Sends SIGTERM. The result still waits for the program's end, so that it writes nothing afterwards. */
  signal?: AbortSignal;
  /** How much of the end of each stream is kept. Unset: 1 MiB. */
  maxBytes?: number;
  /** Starts it in a session of its own, where neither Ctrl-C nor a terminal reaches it. */
  detached?: boolean;
}

export interface ExecResult {
  /** -1 if the program could not start, or a signal ended it. */
  code: number;
  stdout: string;
  /** For a program that could not start, the reason. */
  stderr: string;
  timedOut: boolean;
  /** The start of stdout was dropped. */
  truncated: boolean;
}

function keepEnd(stream: Readable | null, maxBytes: number): () => { text: string; truncated: boolean } {
  const chunks: Buffer[] = [];
  let [kept, total] = [0, 0];
  stream?.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    kept += chunk.length;
    total += chunk.length;
    while (chunks[0] && kept - chunks[0].length >= maxBytes) kept -= chunks.shift()?.length ?? 0;
  });
  return () => ({ text: Buffer.concat(chunks).subarray(-maxBytes).toString(), truncated: total > maxBytes });
}

async function runToEnd(program: string, args: readonly string[], options: ExecOptions): Promise<ExecResult> {
  const { cwd, env, input, timeoutMs, signal, maxBytes = DEFAULT_MAX_BYTES, detached } = options;
  // Most commands start no program, and should not pay for loading this.
  const { x } = await import("tinyexec");
  signal?.throwIfAborted();
  const child = x(program, args, {
    // Otherwise a repository's node_modules/.bin could supply the program.
    nodePath: false,
    inheritEnv: false,
    stdin: input,
    nodeOptions: { cwd, env, detached, stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"] },
  }).process;
  if (!child) throw new Error("no process was created");

  const [stdout, stderr] = [keepEnd(child.stdout, maxBytes), keepEnd(child.stderr, maxBytes)];
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = child.kill("SIGKILL");
  }, timeoutMs);
  const stop = (): boolean => child.kill("SIGTERM");
  signal?.addEventListener("abort", stop);
  try {
    await new Promise((resolve, reject) => {
      child.once("error", reject).once("close", resolve);
      child.once("exit", () => setTimeout(resolve, DRAIN_MS).unref());
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    for (const stream of child.stdio ?? []) stream?.destroy();
  }
  const { text, truncated } = stdout();
  return { code: child.exitCode ?? -1, stdout: text, stderr: stderr().text, timedOut, truncated };
}

/** Runs one program to its end, and never throws. To stop what a program starts as well, use runtime's `supervise`. */
export function exec(program: string, args: readonly string[], options: ExecOptions): Promise<ExecResult> {
  return runToEnd(program, args, options).catch((error: unknown) => {
    return { code: -1, stdout: "", stderr: messageOf(error), timedOut: false, truncated: false };
  });
}
