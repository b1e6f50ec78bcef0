// The program that the guard turns into when the process that started Hermes has died.
import { rmSync } from "node:fs";
import type { Remains } from "./guard.js";
import { stopProcesses } from "./stop.js";

const [json = "", pid, startedAt] = process.argv.slice(2);
const remains = JSON.parse(json) as Remains;
const root = pid && startedAt ? { pid: Number(pid), startedAt } : remains.root;

stopProcesses({ ...remains, root }).finally(() => {
  if (remains.scratch) rmSync(remains.scratch, { recursive: true, force: true });
});
