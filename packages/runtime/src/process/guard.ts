import { type ChildProcess, spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Env, isRecord, nodeProgram } from "@hermes-action/base";
import type { ProcessTarget } from "./stop.js";

export interface ProcessHandle extends ProcessTarget {
  /** A directory to remove once the processes are gone. */
  scratch?: string;
}

// Waits for the pipe from us to close, which the kernel does however we die. A shell costs about a megabyte while
// it waits; Node is started only if it comes to that. Where a bundler left our script behind, SIGTERM must do.
const WAIT_THEN_STOP = `read -r pid started; read -r _
[ -f "$1" ] && exec "$0" "$1" "$2" "$pid" "$started"
[ -n "$started" ] && kill -TERM "$pid"`;

function spawnGuard(handle: object, env: Env, stdin: "pipe" | "ignore"): ChildProcess {
  const script = fileURLToPath(new URL("./guard-main.js", import.meta.url));
  const args = ["-c", WAIT_THEN_STOP, nodeProgram(process.env), script, JSON.stringify(handle)];
  const child = spawn("/bin/sh", args, { cwd: "/", env, detached: true, stdio: [stdin, "ignore", "ignore"] });
  // If no process can be started, Hermes fails to start as well, and that is reported.
  return child.on("error", () => {});
}

export interface Guard {
  /** Names what has been started: a pid and its start time, or the id of a run. */
  watch(...words: (string | number)[]): void;
  dismiss(): void;
}

/** Starts a process that stops the run if we die first, even by SIGKILL. */
export function startGuard(handle: object, env: Env = {}): Guard {
  const child = spawnGuard(handle, env, "pipe");
  child.stdin?.on("error", () => {});
  return {
    watch: (...words) => child.stdin?.write(`${words.join(" ")}\n`),
    dismiss: () => child.kill("SIGKILL"),
  };
}

/** Does a guard's work now. The run's own is normally at it already; this covers the case that it was killed as well. */
export function stopInBackground(handle: object, env: Env = {}): void {
  spawnGuard(handle, env, "ignore").unref();
}

/** Stops, in the background, a run whose owner has died. Returns whether that ends its work for certain. */
export function stopOrphan(reported: unknown): boolean {
  if (!isRecord(reported) || typeof reported.marker !== "string") return false;
  stopInBackground(reported);
  return reported.withDescendants === true;
}
