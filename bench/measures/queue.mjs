import { strictEqual } from "node:assert";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { CLI, until } from "../../fixtures/dist/index.js";
import { connect } from "../instruments/mcp.mjs";
import { lastReading, probedNode, reading, workerPeak } from "../instruments/probed.mjs";
import { count, memoryRow } from "../report.mjs";
import { openScene, outputOf, REQUEST } from "../scene.mjs";

const RUNNING = 4;
const AT_ONCE = 50;

/** Hermes is held until the queue is full. Then the queue is listed, and drained. */
export async function queue({ size }) {
  const box = openScene({ repository: true, config: `jobs: {max_concurrent: ${RUNNING}}\n` });
  const hold = box.write(join(box.home, "hold"), "");
  box.write("notes.md", "A line of the notes that go with each request.\n".repeat(700));
  const server = box.spawn(probedNode(box), [CLI, "mcp"]);
  const { call } = await connect(server);
  const submit = async () =>
    (await call("hermes_submit", { prompt: REQUEST, contextFiles: ["notes.md"] })).structuredContent.id;
  const statusOf = async (jobId, waitSeconds) =>
    (await call("hermes_result", { jobId, waitSeconds })).structuredContent.status;

  const ids = [];
  while (ids.length < RUNNING) ids.push(await submit());
  await until(async () => (await statusOf(ids.at(-1), 0)) === "running");
  for (let left = size.queued; left > 0; left -= AT_ONCE)
    ids.push(...(await Promise.all(Array.from({ length: Math.min(left, AT_ONCE) }, submit))));
  const listing = box.spawn(probedNode(box), [CLI, "jobs", "list", "--status", "queued", "--json"]);
  strictEqual(JSON.parse(await outputOf(listing)).length, size.queued);

  rmSync(hold);
  for (const id of ids) strictEqual(await statusOf(id, 50), "succeeded");
  return [
    memoryRow(`${count(size.queued)} queued jobs`, {
      worker: await workerPeak(box),
      server: (await reading(box, server.child.pid)).peak,
      "`jobs list`": lastReading(box, listing.child.pid).peak,
    }),
  ];
}
