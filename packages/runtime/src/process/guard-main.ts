// The program that the guard turns into when the process that started Hermes has died.
import { rmSync } from "node:fs";
import { GUARD_KEY, isRemoteRun, type RemoteRun } from "../hermes-api/remains.js";
import type { Remains } from "./guard.js";
import { stopProcesses } from "./stop.js";

const [json = "", id, startedAt] = process.argv.slice(2);
const remains = JSON.parse(json) as Remains | RemoteRun;

if (isRemoteRun(remains)) {
  const runId = id || remains.runId;
  const key = process.env[GUARD_KEY] ?? "";
  if (runId)
    import("../hermes-api/stop.js").then(({ stopAbandoned }) => stopAbandoned(remains.endpoint.url, key, runId));
} else {
  const root = id && startedAt ? { pid: Number(id), startedAt } : remains.root;
  stopProcesses({ ...remains, root }).finally(() => {
    if (remains.scratch) rmSync(remains.scratch, { recursive: true, force: true });
  });
}
