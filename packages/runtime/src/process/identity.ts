import { processTable } from "./table.js";

/** A process, for another to look for later. */
export interface ProcessIdentity {
  pid: number;
  /** Absent if it had ended already. */
  startedAt?: string;
  /** When process 1 started. Whoever sees another, from a container or a sandbox, sees other pids too. */
  initStartedAt?: string;
}

export function identify(pid: number): ProcessIdentity {
  const table = processTable();
  return { pid, startedAt: table.get(pid)?.startedAt, initStartedAt: table.get(1)?.startedAt };
}

/** False in doubt. */
export function hasEnded({ pid, startedAt, initStartedAt }: ProcessIdentity): boolean {
  const table = processTable();
  if (startedAt !== undefined && table.get(pid)?.startedAt === startedAt) return false;
  return initStartedAt !== undefined && table.get(1)?.startedAt === initStartedAt;
}
