// Ctrl-Z on `run`.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { isAlive, processesWith, sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { Store } from "../../packages/jobs/dist/index.js";
import { installHook } from "../phone/set-up.js";
import { withEndpoints } from "./set-up.js";

const STEPS = script({ waitFor: "go" }, { say: "in time" });

/** Starts a run, and suspends its owner once the guard knows what to stop. */
async function suspended(box) {
  const owner = box.start(["run", "--json", "--mode=execute", "--yolo", "--timeout=5", STEPS]);
  const store = new Store(box.state);
  try {
    const { marker, runId } = await until(() =>
      store.jobs
        .running()
        .map(({ process }) => process)
        .find((handle) => handle?.root ?? handle?.runId),
    );
    await until(() => !runId || store.jobs.running()[0].proof);
    // Under the write lock, so that it is not stopped while it holds that.
    store.atomically(() => spawnSync("/bin/sh", ["-c", `kill -STOP ${owner.child.pid}`]), { announce: false });
    const guards = () => processesWith(marker ?? `"secretsPath":"${box.home}`).filter(isAlive);
    return {
      guardHasLeft: () => until(() => guards().length === 0),
      async resume() {
        owner.child.kill("SIGCONT");
        return JSON.parse((await owner.finished).stdout);
      },
    };
  } finally {
    store.close();
  }
}

test("a run that has ended in time keeps its result, on the command line and on an endpoint", async () => {
  const inTime = async (box, hasStarted) => {
    const { guardHasLeft, resume } = await suspended(box);
    await hasStarted();
    box.release("go");
    await guardHasLeft();
    return resume();
  };
  const [cold, { box: warm, acting }] = [sandbox(), await withEndpoints({ box: sandbox("none") })];
  const results = await Promise.all([inTime(cold, () => cold.entry("waiting")), inTime(warm, () => acting.runs[0])]);
  expect(results).toMatchObject(Array(2).fill({ status: "succeeded", exitCode: 0, stdout: "in time\n" }));
});

test("at the deadline an endpoint is told to stop, and until it does the run's calls are refused", async () => {
  const { box, acting } = await withEndpoints();
  const { call } = await installHook(box);
  acting.faults.set("stop", 404);
  const { guardHasLeft, resume } = await suspended(box);
  await until(() => acting.count("stop") > 0);
  const [run] = acting.runs;
  expect(await call("read_file", {}, { session_id: run.id })).toMatchObject({ decision: "block" });
  acting.faults.clear();
  await guardHasLeft();
  expect(run.status.status).toBe("cancelled");
  expect(await resume()).toMatchObject({ status: "timed_out", exitCode: 124 });
});
