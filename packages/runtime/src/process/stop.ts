import { backoffMs, isRecord, RUN_MARKER, sleep } from "@hermes-action/base";
import { type ProcessInfo, type ProcessTable, processTable } from "./table.js";

/** A process with this argument and without the marker outlives the run that happened to start it. */
export const SPARE_ARGUMENT = "--hermes-action-worker";

const POLL_MS = 25;
const KILL_WAIT_MS = 3000;

/** What to stop. Plain data, so that another process can do it after our death. */
export interface ProcessTarget {
  root?: { pid: number; startedAt: string };
  marker: string;
  /** False where a daemon that serves others too may be among them. */
  withDescendants: boolean;
  graceMs: number;
}

/** Follows a run's processes over time: a command is orphaned when Hermes dies, and must not be forgotten. */
function tracker(target: ProcessTarget, table: ProcessTable): () => ProcessInfo[] {
  const identity = ({ pid, startedAt }: { pid: number; startedAt: string }): string => `${pid}@${startedAt}`;
  const members = new Set(target.root ? [identity(target.root)] : []);
  const isMarked = ({ pid }: ProcessInfo): boolean => table.invocation(pid).includes(`${RUN_MARKER}=${target.marker}`);
  const isSpared = ({ pid }: ProcessInfo): boolean => table.invocation(pid).includes(SPARE_ARGUMENT);

  return () => {
    const all = table.list().filter(({ pid }) => pid !== process.pid);
    const isMember = (info: ProcessInfo): boolean => members.has(identity(info));
    if (!target.withDescendants) return all.filter(isMember);

    const found = new Set(all.filter((info) => isMember(info) || isMarked(info)));
    // A set's iterator also visits what is added on the way, so this reaches every generation.
    for (const member of found) {
      members.add(identity(member));
      const children = all.filter(({ parent, group }) => parent === member.pid || group === member.pid);
      for (const child of children) if (!isSpared(child)) found.add(child);
    }
    // Hermes first: it would take the death of its hook for permission.
    return [...found].sort((a, b) => Number(b.pid === target.root?.pid) - Number(a.pid === target.root?.pid));
  };
}

/** The memory that a run's processes hold together. */
export function residentBytes(target: ProcessTarget, table: ProcessTable = processTable()): number {
  return tracker(target, table)().reduce((sum, { pid }) => sum + table.residentBytes(pid), 0);
}

function signal(processes: readonly ProcessInfo[], name: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, name);
    } catch {
      // Gone already, or another user's. The next listing tells which.
    }
  }
}

/** SIGTERM, the grace period, then SIGKILL. Returns false if something is still alive after that. */
export async function stopProcesses(target: ProcessTarget, table: ProcessTable = processTable()): Promise<boolean> {
  const alive = tracker(target, table);
  const graceEnds = performance.now() + target.graceMs;
  let left = alive();
  signal(left, "SIGTERM");
  for (let attempt = 0; left.length > 0 && performance.now() < graceEnds; attempt++) {
    await sleep(Math.min(backoffMs(attempt, POLL_MS, 200), graceEnds - performance.now()));
    left = alive();
  }
  const killEnds = performance.now() + KILL_WAIT_MS;
  while (left.length > 0 && performance.now() < killEnds) {
    signal(left, "SIGKILL");
    await sleep(POLL_MS);
    left = alive();
  }
  return left.length === 0;
}

/** Stops what a program that has ended left in the background, given what was reported of it at its start. */
export async function stopLeftovers(reported: unknown): Promise<"none" | "stopped" | "alive"> {
  if (!isRecord(reported) || typeof reported.marker !== "string") return "none";
  const target = reported as unknown as ProcessTarget;
  if (tracker(target, processTable())().length === 0) return "none";
  return (await stopProcesses(target)) ? "stopped" : "alive";
}
