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

export const isSeenRunning = ({ pid, startedAt }: ProcessIdentity): boolean =>
  startedAt !== undefined && processTable().get(pid)?.startedAt === startedAt;

/** False in doubt. */
export function hasEnded(identity: ProcessIdentity): boolean {
  const { initStartedAt } = identity;
  return !isSeenRunning(identity) && initStartedAt !== undefined && processTable().get(1)?.startedAt === initStartedAt;
}
