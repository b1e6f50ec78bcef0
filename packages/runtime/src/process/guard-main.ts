// The program that the guard turns into when the process that started Hermes has died, or has let its deadline pass.
import { rmSync, writeSync } from "node:fs";
import type { ProcessHandle } from "./guard.js";
import { isSeenRunning } from "./identity.js";
import { GUARD_KEY, isRemoteRun, type RemoteRun } from "./remote-run.js";
import { stopProcesses } from "./stop.js";

const [json = "", id, startedAt] = process.argv.slice(2);
const handle = JSON.parse(json) as ProcessHandle | RemoteRun;

/** Only of a run that still goes on: one may have ended in time while its owner was suspended. */
function sayLate(): void {
  try {
    writeSync(1, "late\n");
  } catch {
    // The owner is dead.
  }
}

if (isRemoteRun(handle)) {
  const runId = id || handle.runId;
  const key = process.env[GUARD_KEY] ?? "";
  if (runId)
    import("../api-client/stop.js").then(({ stopAbandoned }) =>
      stopAbandoned(handle.endpoint.url, key, runId, sayLate),
    );
} else {
  const root = id && startedAt ? { pid: Number(id), startedAt } : handle.root;
  if (root && isSeenRunning(root)) sayLate();
  stopProcesses({ ...handle, root }).finally(() => {
    if (handle.scratch) rmSync(handle.scratch, { recursive: true, force: true });
  });
}
