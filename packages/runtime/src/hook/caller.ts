import { isSeenRunning } from "../process/identity.js";
import { processTable } from "../process/table.js";
import { HOOK_WRAPPER_NAME } from "./entry.js";

/** For a hook: returns a test of whether the Hermes that started it, through our wrapper's shells, has ended. */
export function watchHookCaller(): () => boolean {
  const table = processTable();
  const isWrapper = (pid: number): boolean => {
    const invocation = table.invocation(pid);
    return /^[\d ]*\/bin\/sh[\0 ]-c/.test(invocation) && invocation.includes(HOOK_WRAPPER_NAME);
  };
  let caller = table.get(process.ppid);
  while (caller && isWrapper(caller.pid)) caller = table.get(caller.parent);
  // A caller that cannot be seen, as from another container, is taken to live.
  return () => caller !== undefined && !isSeenRunning(caller);
}
