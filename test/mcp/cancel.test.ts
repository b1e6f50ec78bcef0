/** @module-tag slow */
import { expect, test } from "vitest";
import { overStdio } from "../../fixtures/dist/mcp-client.js";
import { isAlive, sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { Store } from "../../packages/jobs/dist/index.js";

test("an agent is told that its job is cancelled, also if the worker cannot record that", async () => {
  const box = sandbox();
  box.userConfig("runtime: {kill_grace_seconds: 0}");
  const client = await overStdio(box);
  const { id: jobId } = await client.call("hermes_submit", { prompt: script({ waitFor: "never" }) });
  const { pid } = await box.entry("waiting");
  const [store, [worker]] = [new Store(box.state), box.workers()];
  await until(() => store.jobs.find(jobId).process);
  // It must not be suspended with the write lock.
  store.atomically(() => process.kill(worker, "SIGSTOP"), { announce: false });
  store.close();
  const answer = await client.call("hermes_cancel", { jobId });
  expect([answer.status, answer.next, isAlive(pid)]).toEqual(["cancelled", undefined, false]);
});
