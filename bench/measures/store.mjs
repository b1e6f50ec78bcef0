// Through a running MCP server: starting a process for each look-up would hide any difference.
import { ok, strictEqual } from "node:assert";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { connect } from "../instruments/mcp.mjs";
import { interleave, wallTime } from "../pairs.mjs";
import { count, growthRow } from "../report.mjs";
import { openScene, outputOf, REQUEST } from "../scene.mjs";

/** Copies one real job with its answer, since running that many would take an hour. The oldest alone has failed. */
function multiplyJob(box, total) {
  const db = new DatabaseSync(join(box.state, "store.db"));
  const copier = (table) => {
    const { seq: _, ...row } = db.prepare(`SELECT * FROM ${table}`).get();
    const names = Object.keys(row);
    const insert = db.prepare(`INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")})`);
    // Each is a request of its own, since a result is that of all its request's jobs.
    const originOf = (id) => row.origin && { origin: JSON.stringify({ ...JSON.parse(row.origin), requestId: id }) };
    return (id) => insert.run(...Object.values({ ...row, id, ...originOf(id) }));
  };
  const copiers = ["jobs", "reports"].map(copier);
  const ids = Array.from({ length: total - 1 }, () => randomUUID());
  db.exec("PRAGMA cache_size = -262144; BEGIN; UPDATE jobs SET status = 'failed'");
  for (const id of ids) for (const copy of copiers) copy(id);
  db.exec("COMMIT");
  db.close();
  return ids;
}

async function openStore(total) {
  const box = openScene();
  await outputOf(box.start(["run", REQUEST]));
  const ids = multiplyJob(box, total);
  const { call } = await connect(box.start(["mcp"]));
  const ask = async (tool, args) => (await call(tool, args)).structuredContent;
  let turn = 0;
  return {
    async "Job look-up"() {
      const jobId = ids[(++turn * 7919) % ids.length];
      strictEqual((await ask("hermes_result", { jobId })).id, jobId);
    },
    "Job listing": async () => ok((await ask("hermes_jobs", {})).jobs.length > 1),
    "Listing by a rare status": async () =>
      strictEqual((await ask("hermes_jobs", { status: "failed" })).jobs.length, 1),
  };
}

export async function store({ size }) {
  const [few, many] = size.stored;
  const [small, large] = [await openStore(few), await openStore(many)];
  const rows = [];
  for (const name of Object.keys(small)) {
    const samples = await interleave(size.calls, {
      small: () => wallTime(small[name]),
      large: () => wallTime(large[name]),
    });
    rows.push(growthRow(`${name}, ${count(many)} stored against ${count(few)}`, samples));
  }
  return rows;
}
