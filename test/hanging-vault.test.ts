import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { results } from "../packages/notify/dist/results.js";
import { watchOnce } from "../packages/operations/dist/index.js";
import { hostWithPhone, manifest, titlesOf } from "../packages/operations/test/host.js";

/** As while macOS asks whether Node may use a folder. `blocking` has each call that would have stopped the process. */
function hold(vault) {
  const [blocking, waiting] = [[], []];
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  const intercept = (name, instead) => {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) =>
      String(args[0]).startsWith(vault) ? instead(() => real(...args)) : real(...args),
    );
  };
  for (const name of ["existsSync", "statSync", "statfsSync", "readdirSync", "mkdirSync", "openSync"])
    intercept(name, (call) => blocking.push(name) && call());
  intercept("readdir", (call) => waiting.push(call) && vi.advanceTimersByTimeAsync(5000));
  syncBuiltinESMExports();
  const allow = () => {
    vi.restoreAllMocks();
    vi.useRealTimers();
    syncBuiltinESMExports();
    for (const call of waiting.splice(0)) call();
  };
  onTestFinished(allow);
  return { blocking, waiting, allow };
}

test("a vault that does not answer is alerted, and holds up no other check", async () => {
  const { box, alerts } = await hostWithPhone("vault: {path: ~/Vault}", "none");
  const vault = join(box.home, "Vault");
  fs.mkdirSync(join(vault, "Hermes/Inbox"), { recursive: true });
  manifest(box, "inbox: {}\nalerts: {min_free_gb: 0}");
  const round = () => watchOnce({ cwd: box.project, env: box.env }, { signal: new AbortController().signal });
  const { blocking, waiting, allow } = hold(vault);
  await round();
  await round();
  expect([blocking, waiting.length, alerts()]).toEqual([[], 1, [expect.stringContaining("Full Disk Access")]]);
  allow();
  await vi.waitFor(async () =>
    expect(await round()).toContainEqual(expect.objectContaining({ id: "inbox", status: "pass" })),
  );
  expect(titlesOf(alerts())).toEqual(["PROBLEM inbox", "RESOLVED inbox"]);
});

test("a result for such a vault fails, and does not stop the worker with its bot", async () => {
  const { box } = await hostWithPhone("", "none");
  const { blocking } = hold(box.project);
  const sender = results({}, {}, () => ({ headline: "", body: "", facts: { pipeline: "p", run: "r" } }));
  const vault = { path: box.project, folder: join(box.project, "Results"), day: "2030-01-01" };
  await expect(sender.send({ vault })).rejects.toThrow("does not answer");
  expect(blocking).toEqual([]);
});
