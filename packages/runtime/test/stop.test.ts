import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { isAlive } from "@hermes-action/fixtures";
import { describe, expect, onTestFinished, test } from "vitest";
import { stopProcesses } from "../src/process/stop.js";
import { procTable, psTable } from "../src/process/table.js";

const FAMILY = `const { spawn, spawnSync } = require("node:child_process");
  const start = (args, env) => spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)", "--", ...args], { detached: true, stdio: "ignore", env }).pid;
  const orphan = Number(spawnSync("/bin/sh", ["-c", "sleep 60 >/dev/null 2>&1 & echo $!"], { detached: true }).stdout);
  process.on("SIGTERM", () => {});
  console.log(JSON.stringify({ unmarked: start([], {}), worker: start(["--hermes-action-worker"], {}), orphan }));
  setTimeout(() => {}, 60000);`;

const tables = [
  ...(existsSync("/bin/ps") ? [["ps", psTable]] : []),
  ...(existsSync("/proc/self") ? [["/proc", () => procTable]] : []),
];

describe.each(tables)("through %s", (_, table) => {
  async function family() {
    const marker = randomUUID();
    const child = spawn(process.execPath, ["-"], {
      detached: true,
      env: { PATH: "/bin:/usr/bin", XDG_HERMES_ACTION_RUN: marker },
    });
    child.stdin.end(FAMILY);
    const pids = { root: child.pid, ...JSON.parse((await once(child.stdout, "data"))[0]) };
    const alive = () => Object.keys(pids).filter((name) => isAlive(pids[name]));
    onTestFinished(() => {
      for (const name of alive()) process.kill(pids[name], "SIGKILL");
    });
    return { alive, target: { root: table().get(child.pid), marker, withDescendants: true, graceMs: 50 } };
  }

  test("a run's descendants and orphans are stopped, and our worker is spared", async () => {
    const { alive, target } = await family();
    expect(await stopProcesses(target, table())).toBe(true);
    expect(alive()).toEqual(["worker"]);
  });

  test("where a daemon may be among them, only the process itself is", async () => {
    const { alive, target } = await family();
    await stopProcesses({ ...target, withDescendants: false }, table());
    expect(alive()).toEqual(["unmarked", "worker", "orphan"]);
  });

  test("a process that merely has the same pid is left alone", async () => {
    const { alive, target } = await family();
    await stopProcesses({ ...target, marker: "other", root: { ...target.root, startedAt: "earlier" } }, table());
    expect(alive()).toHaveLength(4);
  });
});
