import { expect, onTestFinished, test, vi } from "vitest";
import { sandbox } from "../fixtures/dist/vitest.js";
import { Client } from "../packages/core/dist/internal.js";

test("after one command with a clock 40 days ahead, a key does not run again and an approval still waits", async () => {
  const box = sandbox();
  const run = ["run", "--idempotency-key=k", "x"];
  const { jobId } = await box.json(run);
  const { approvalId } = await box.json(["run", "--mode=execute", "y"]);
  const clock = box.write("../clock.cjs", "const { now } = Date; Date.now = () => now() + 40 * 86_400_000;");
  const env = { NODE_OPTIONS: `${box.env.NODE_OPTIONS ?? ""} --require ${clock}` };
  for (const options of [{ env }, {}]) expect(await box.json(run, options)).toMatchObject({ ok: true, jobId });
  expect(box.ledger("chat")).toHaveLength(2);
  expect(await box.json(["approvals", "show", approvalId])).toMatchObject({ status: "awaiting_approval" });
});

test("doctor tells of a clock that is in doubt, and of no other", async () => {
  const box = sandbox("none");
  const client = new Client({ role: "operator", via: "cli" }, { cwd: box.project, env: box.env });
  onTestFinished(() => client.close());
  await client.call("jobs.list", {});
  const finding = async () => (await client.call("doctor", {})).find(({ id }) => id === "clock");
  expect(await finding()).toBeUndefined();
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2090-01-01T00:00Z") });
  onTestFinished(() => void vi.useRealTimers());
  expect(await finding()).toMatchObject({ status: "warn", detail: expect.stringMatching(/says 2090.*it is 20[^9]/) });
});
