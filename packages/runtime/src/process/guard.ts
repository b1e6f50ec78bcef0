import { type ChildProcess, spawn } from "node:child_process";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Env, monotonicMs, nodeProgram } from "@hermes-action/base";
import type { ProcessTarget } from "./stop.js";

export interface ProcessHandle extends ProcessTarget {
  /** A directory to remove once the processes are gone. */
  scratch?: string;
}

/** When a run must have stopped, even if we are suspended and our own timer stands still. */
export interface Deadline {
  /** By `monotonicMs`. */
  endsAt: number;
  /** The guard has begun to stop the run. */
  onPassed?(): void;
  /** The run has ended. It did so in time unless `onPassed` is called too. */
  onEnded?(): void;
}

// An owner that is awake comes first.
const HEAD_START_MS = 200;
const NO_DEADLINE_SECONDS = 2_000_000_000;

// Waits for the deadline, or for the pipe from us to close, which the kernel does however we die. A shell costs about
// a megabyte while it waits; Node is started only if it comes to that. Where a bundler left our script behind, SIGTERM
// must do. It is dismissed by a word and not by a signal, so that it reaps its own children.
const WAIT_THEN_STOP = `read -r seconds pid started
[ "$seconds" = over ] && exit
if [ -n "$seconds" ]; then
  exec 3<&0
  sleep "$seconds" & timer=$!
  { read -r word <&3; kill "$timer"; [ "$word" = over ]; } & reader=$!
  wait "$timer" && kill "$reader"
  wait "$reader" && exit
fi
[ -f "$1" ] && exec "$0" "$1" "$2" "$pid" "$started"
[ -n "$started" ] && { (echo late); kill -TERM "$pid"; }`;

function spawnGuard(handle: object, env: Env, pipes: "pipe" | "ignore"): ChildProcess {
  const script = fileURLToPath(new URL("./guard-main.js", import.meta.url));
  const args = ["-c", WAIT_THEN_STOP, nodeProgram(process.env), script, JSON.stringify(handle)];
  const child = spawn("/bin/sh", args, { cwd: "/", env, detached: true, stdio: [pipes, pipes, "ignore"] });
  // If no process can be started, Hermes fails to start as well, and that is reported.
  return child.on("error", () => {});
}

export interface Guard {
  /** Names, once, what has been started: a pid and its start time, or the id of a run. */
  watch(...words: (string | number)[]): void;
  /** Resolves when all that it has said has been heard. */
  dismiss(): Promise<void>;
}

/** Starts a process that stops the run at its deadline, or if we die first, even by SIGKILL. */
export function startGuard(handle: object, deadline?: Deadline, env: Env = {}): Guard {
  const child = spawnGuard(handle, env, "pipe");
  child.stdin?.on("error", () => {});
  child.stdout?.once("data", () => deadline?.onPassed?.());
  const secondsLeft = (): number =>
    deadline ? (Math.max(0, Math.ceil(deadline.endsAt - monotonicMs())) + HEAD_START_MS) / 1000 : NO_DEADLINE_SECONDS;
  return {
    watch: (...words) => child.stdin?.write(`${secondsLeft()} ${words.join(" ")}\n`),
    async dismiss() {
      child.stdin?.end("over\n");
      await setImmediate();
      child.stdout?.destroy();
      child.unref();
    },
  };
}

/** Does a guard's work now. The run's own is normally at it already; this covers the case that it was killed as well. */
export function stopInBackground(handle: object, env: Env = {}): void {
  spawnGuard(handle, env, "ignore").unref();
}
