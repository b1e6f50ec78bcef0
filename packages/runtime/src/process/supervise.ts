import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { constants } from "node:os";
import type { Writable } from "node:stream";
import { type Env, monotonicMs, RUN_MARKER } from "@hermes-action/base";
import { x } from "tinyexec";
import { type Deadline, type ProcessHandle, startGuard } from "./guard.js";
import { stopProcesses } from "./stop.js";
import { processTable } from "./table.js";

const DRAIN_MS = 100;
const SIGNAL_CODES = new Set<number | null>(Object.values(constants.signals).map((number) => 128 + number));

/** For a process that is started before its work is known. */
export interface Control {
  stdin: Writable | null;
  /** Puts these in the place of those that it was started with. */
  limit(limits: Pick<Supervision, "deadline" | "graceMs">): void;
}

export interface Supervision extends Omit<ProcessHandle, "root" | "marker"> {
  program: string;
  args: readonly string[];
  cwd: string;
  env: Env;
  /** Without it, stdin is /dev/null: ours could answer an approval prompt of Hermes'. */
  stdin?: string;
  /** Leaves stdin open, for `Control`. */
  keepsStdin?: boolean;
  signal?: AbortSignal;
  /** For the guard. While we are awake, `signal` must abort by then. */
  deadline?: Deadline;
  /** Fills `scratch`. It is called once the guard stands, so that no death of ours leaves the files behind. */
  beforeStart?(): void;
  onStart?(handle: ProcessHandle, control: Control): void;
  onStdout(chunk: Buffer): void;
  onStderr(chunk: Buffer): void;
}

export interface Exit {
  /** As a shell would report it: 128 plus the signal, if one ended the process. */
  code: number;
  /** A signal ended it, ours or another's. */
  signalled: boolean;
  /** Something could not be killed. */
  survivors: boolean;
}

/** Reads what is left in the pipes, without waiting for a background command that inherited them. */
function drain(child: ChildProcess): Promise<void> {
  if (child.stdout?.closed && child.stderr?.closed) return Promise.resolve();
  return new Promise((resolve) => {
    // The extra turn lets a busy event loop read the pipes once more after the timer.
    const timer = setTimeout(() => setImmediate(resolve), DRAIN_MS);
    child.once("close", () => {
      clearTimeout(timer);
      resolve();
    });
  });
}

function start(job: Supervision, marker: string): ChildProcess {
  const { program, args, cwd, env, stdin, keepsStdin, withDescendants } = job;
  const child = x(program, args, {
    nodePath: false,
    inheritEnv: false,
    stdin,
    // In a session of its own, so that a terminal's Ctrl-C reaches us alone and the stop stays orderly.
    nodeOptions: {
      cwd,
      // A daemon that is spared would hand the marker on to the commands of other sessions.
      env: withDescendants ? { ...env, [RUN_MARKER]: marker } : env,
      detached: true,
      stdio: [stdin === undefined && !keepsStdin ? "ignore" : "pipe", "pipe", "pipe"],
    },
  }).process;
  if (!child) throw new Error("no process was created");
  // Its exit says that it has gone.
  child.stdin?.on("error", () => {});
  return child;
}

async function follow(
  child: ChildProcess,
  signal: AbortSignal | undefined,
  onStart: () => void,
  stop: () => Promise<boolean>,
): Promise<Exit> {
  let exited: number | undefined;
  let signalled = false;
  let wake = (): void => {};
  const ended = new Promise<void>((resolve) => {
    wake = resolve;
  });
  child.once("exit", (code, signalName) => {
    // Hermes catches a signal and exits 130, and a wrapper script passes a death on in the same way.
    signalled = signalName !== null || SIGNAL_CODES.has(code);
    exited = code ?? 128 + (signalName ? constants.signals[signalName] : 0);
    wake();
  });
  signal?.addEventListener("abort", wake);
  try {
    onStart();
    if (!signal?.aborted) await ended;
  } catch (error) {
    await stop();
    throw error;
  } finally {
    signal?.removeEventListener("abort", wake);
  }
  // A process that was killed could not end its commands. One that finished may have left some on purpose.
  const stopping = exited === undefined || signalled;
  const survivors = stopping && !(await stop());
  if (exited === undefined && !survivors) {
    // Also reaches a child that the process table does not show.
    child.kill("SIGKILL");
    await once(child, "exit");
  }
  await drain(child);
  return { code: exited ?? 128 + constants.signals.SIGKILL, signalled: stopping, survivors };
}

/** Runs a program to its end, or stops it and all it started. Throws only if it cannot be started. */
export async function supervise(job: Supervision): Promise<Exit> {
  const { withDescendants, graceMs, scratch } = job;
  const handle: ProcessHandle = { marker: randomUUID(), withDescendants, graceMs, scratch };
  let { deadline } = job;
  let guard = startGuard(handle, deadline);
  // The new one stands before the old one goes.
  const replaceGuard = (until: Deadline | undefined, root?: ProcessHandle["root"]): Promise<void> => {
    const earlier = guard;
    guard = startGuard(handle, until);
    guard.watch(...(root ? [root.pid, root.startedAt] : []));
    return earlier.dismiss();
  };
  const limit: Control["limit"] = (limits) => {
    [deadline, handle.graceMs] = [limits.deadline, limits.graceMs];
    void replaceGuard(deadline, handle.root);
  };
  // A second SIGTERM would cut the grace period short, so the guard now waits for that to end.
  const stop = async (): Promise<boolean> => {
    if (deadline) await replaceGuard({ endsAt: monotonicMs() + handle.graceMs });
    return stopProcesses(handle);
  };
  let child: ChildProcess | undefined;
  try {
    job.beforeStart?.();
    child = start(job, handle.marker);
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    const startedAt = processTable().get(child.pid)?.startedAt;
    if (startedAt) {
      handle.root = { pid: child.pid, startedAt };
      guard.watch(child.pid, startedAt);
    }
    child.stdout?.on("data", job.onStdout);
    child.stderr?.on("data", job.onStderr);
    child.once("exit", () => deadline?.onEnded?.());
    const control = { stdin: child.stdin, limit };
    return await follow(child, job.signal, () => job.onStart?.(handle, control), stop);
  } finally {
    for (const stream of child?.stdio ?? []) stream?.destroy();
    child?.unref();
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    await guard.dismiss();
  }
}
