import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { isRecord, nodeProgram } from "@hermes-action/base";
import type { ProcessTarget } from "./stop.js";

export interface Remains extends ProcessTarget {
  /** A directory to remove once the processes are gone. */
  scratch?: string;
}

// Waits for the pipe from us to close, which the kernel does however we die. A shell costs about a megabyte while
// it waits; Node is started only if it comes to that. Where a bundler left our script behind, SIGTERM must do.
const WAIT_THEN_STOP = `read -r pid started; read -r _
[ -f "$1" ] && exec "$0" "$1" "$2" "$pid" "$started"
kill -TERM "$pid"`;

const guardScript = (): string => fileURLToPath(new URL("./guard-main.js", import.meta.url));

export interface Guard {
  watch(root: NonNullable<ProcessTarget["root"]>): void;
  dismiss(): void;
}

/** Starts a process that stops the run if we die first, even by SIGKILL. */
export function startGuard(remains: Remains): Guard {
  const child = spawn(
    "/bin/sh",
    ["-c", WAIT_THEN_STOP, nodeProgram(process.env), guardScript(), JSON.stringify(remains)],
    {
      cwd: "/",
      env: {},
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    },
  );
  // If no process can be started, Hermes fails to start as well, and that is reported.
  child.on("error", () => {});
  child.stdin?.on("error", () => {});
  return {
    watch: ({ pid, startedAt }) => child.stdin?.write(`${pid} ${startedAt}\n`),
    dismiss: () => child.kill("SIGKILL"),
  };
}

/** Stops, in the background, a run whose owner has died. Returns whether that ends its work for certain. */
export function stopOrphan(reported: unknown): boolean {
  if (!isRecord(reported) || typeof reported.marker !== "string") return false;
  const remains = reported as unknown as Remains;
  // The run's own guard is normally at work already; this covers the case that it was killed as well.
  const child = spawn(nodeProgram(process.env), [guardScript(), JSON.stringify(remains)], {
    cwd: "/",
    env: {},
    detached: true,
    stdio: "ignore",
  });
  child.on("error", () => {}).unref();
  return remains.withDescendants;
}
