import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { interleave, median, medianRatio } from "../bench/pairs.mjs";
import { CLI, sandbox } from "../fixtures/dist/vitest.js";

const MAIN = join(import.meta.dirname, "../bench/main.mjs");
// The benchmarks make scratch homes of their own.
const bench = (box, ...args) => box.spawn(process.execPath, [MAIN, ...args]).finished;

test("every measure runs, and a row whose program is missing says so", { tags: "slow" }, async () => {
  const box = sandbox("none");
  box.write("peer/package.json", '{"name": "hermes-action-bridge", "version": "9", "bin": {"it": "cli.cjs"}}');
  box.write("peer/cli.cjs", `require(${JSON.stringify(CLI)});`);
  const runs = await Promise.all([
    bench(box, "--quick", "--only", "dry-run,gate,calls,rehearsal,warm,commit,store,idle,overhead,queue,audit"),
    bench(box, "--quick", "--only", "run,mcp,floor,answer,receipts", "--peer", "peer"),
  ]);
  for (const { code, stderr } of runs) expect(code, stderr).toBe(0);
  const rows = runs.flatMap(({ stdout }) => stdout.split("\n\n")[0].split("\n").slice(2));
  const cells = rows.map((row) => row.split("|").map((cell) => cell.trim()));
  expect(cells.filter((row) => row[4] === "not measured").map((row) => row[1])).toEqual([
    "`run --dry-run --json`, cpu",
    "`run --dry-run --json`, peak memory",
    "Real Hermes, each tool call: our cost",
    "Real Hermes: a rehearsal of 10 calls",
    "Real Hermes: warm against cold `run`",
    "Real Hermes: a plan with tools on a managed host, warm against cold",
    "Real Hermes: a draft with tools on a managed host, warm against cold",
    "Real Hermes: a rehearsal with tools on a managed host, warm against cold",
    "Real Hermes: from yes to receipt, cold",
    "Real Hermes: the same once the approval has waited",
    "Real Hermes: 50 actions, cold",
  ]);
  const measured = cells.filter((row) => /\d/.test(row[3]) && !row[3].includes("NaN"));
  expect(measured.filter((row) => row[4] === "not judged")).toHaveLength(16);
  expect(measured.filter((row) => row[2] === "none")).toHaveLength(10);
  expect(runs[1].stdout).toContain("hermes-action-bridge 9");
});

test("a peer that is some other package is refused", async () => {
  const refused = await bench(sandbox("none"), "--peer", dirname(CLI));
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("no part of a package named") });
});

test("sides take turns, and the first round is dropped", async () => {
  let clock = 0;
  const samples = await interleave(3, { a: () => ++clock, b: () => ++clock, absent: undefined });
  expect(samples).toEqual({ a: [4, 5, 8], b: [3, 6, 7] });
  expect([median([9, 1, 3, 20]), medianRatio(samples.a, samples.b)]).toEqual([6, 8 / 7]);
});
