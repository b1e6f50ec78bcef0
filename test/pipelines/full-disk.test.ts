import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { expect, test, vi } from "vitest";
import { CLI, isAlive, script, until } from "../../fixtures/dist/vitest.js";
import { Store } from "../../packages/jobs/dist/index.js";
import { operator, states, withPipeline } from "./set-up.js";

async function withNoWrites(box, id) {
  const limited = ['ulimit -f 0; exec node "$@" --json', "sh", CLI, "pipeline", "cancel", id];
  const { code, stdout } = await box.spawn("/bin/sh", ["-c", ...limited]).finished;
  expect(code).toBe(0);
  return JSON.parse(stdout);
}

async function withNoBlocks(box, id) {
  const full = vi.spyOn(fs, "statfsSync").mockReturnValue({ bavail: 0, bsize: 4096, blocks: 1000 });
  syncBuiltinESMExports();
  try {
    return await operator(box).call("pipelines.cancel", { id });
  } finally {
    full.mockRestore();
    syncBuiltinESMExports();
  }
}

test.each([
  ["nothing", withNoWrites],
  ["the cancel alone", withNoBlocks],
])("a run is cancelled on a disk with room for %s, and no other step starts", async (_, cancel) => {
  const box = withPipeline([
    { name: "a", prompt: script({ waitFor: "never" }) },
    { name: "b", prompt: "Next.", needs: ["a"] },
  ]);
  const client = operator(box);
  const { id } = await client.call("pipelines.start", { name: "p" });
  const { pid } = await box.entry("waiting");
  // Suspended, the worker can record nothing either. It must not hold the write lock then.
  const [store, [worker]] = [new Store(box.state), box.workers()];
  await until(() => store.jobs.running()[0].process);
  store.atomically(() => spawnSync("/bin/sh", ["-c", `kill -STOP ${worker}`]), { announce: false });
  store.close();

  const warnings = [expect.stringContaining("The cancel holds")];
  expect([await cancel(box, id), isAlive(pid)]).toMatchObject([{ status: "cancelled", warnings }, false]);
  process.kill(worker, "SIGCONT");
  expect(states((await client.call("pipelines.wait", { id })).run)).toBe("cancelled: a=cancelled b=skipped");
});
