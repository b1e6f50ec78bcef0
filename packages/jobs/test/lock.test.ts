import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { isLocked } from "../src/db/lock.js";

const CREATOR = `
  const { directory, turn, count } = require("node:worker_threads").workerData;
  for (let index = 1; index <= count; index++) {
    Atomics.wait(turn, 0, index - 1);
    require("node:fs").writeFileSync(directory + "/" + index, "");
  }`;

test("a lock file that appears while it is looked at is free, and no fault", async () => {
  const workerData = { directory: sandbox().project, turn: new Int32Array(new SharedArrayBuffer(4)), count: 100 };
  const creator = new Worker(CREATOR, { eval: true, workerData });
  await once(creator, "online");
  const answers = new Set();
  try {
    for (let index = 1; index <= workerData.count; index++) {
      const path = join(workerData.directory, String(index));
      Atomics.store(workerData.turn, 0, index);
      Atomics.notify(workerData.turn, 0);
      do answers.add(isLocked(path));
      while (!existsSync(path));
    }
  } finally {
    await creator.terminate();
  }
  expect([...answers]).toEqual([false]);
});
