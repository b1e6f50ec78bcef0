import { join } from "node:path";
import { overStdio } from "@hermes-action/fixtures/mcp";
import { isAlive, sandbox, script } from "@hermes-action/fixtures/vitest";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";

async function withOpenWork() {
  const box = sandbox();
  box.userConfig("jobs: {max_concurrent: 1}");
  const { approvalId } = await box.json(["run", "--mode=execute", "x"]);
  const job = await box.json(["jobs", "submit", script({ waitFor: "go" })]);
  return { box, approvalId, job, pid: (await box.entry("waiting")).pid };
}

test.each([
  ["config.yaml has a typo", "invalid_config", (box) => box.userConfig("runtme: {}")],
  [
    "the project's file is untrusted",
    "untrusted_config",
    (box) => box.write(".hermes-action.yaml", "runtime: {command: ./evil}"),
  ],
])("when %s, work can be listed and stopped, but not started or approved", async (_, code, spoil) => {
  const { box, approvalId, job, pid } = await withOpenWork();
  spoil(box);
  expect(await box.json(["run", "x"])).toMatchObject({ error: { code } });
  expect(await box.json(["approvals", "approve", approvalId])).toMatchObject({ error: { code } });

  expect(await box.json(["jobs", "list", "--status=running"])).toMatchObject([{ id: job.id }]);
  expect(await box.json(["approvals", "list"])).toMatchObject([{ id: approvalId }]);
  expect(await box.json(["approvals", "reject", approvalId])).toMatchObject({ status: "rejected" });
  expect(await box.json(["jobs", "cancel", job.id])).toMatchObject({ status: "cancelled" });
  expect(isAlive(pid), "Hermes is still running").toBe(false);
});

test("an agent can list and stop its work too", async () => {
  const { box, approvalId, job } = await withOpenWork();
  box.userConfig("runtme: {}");
  const agent = await overStdio(box);
  expect((await agent.call("hermes_jobs", {})).approvals).toMatchObject([{ id: approvalId }]);
  expect(await agent.call("hermes_reject", { approvalId })).toMatchObject({ status: "rejected" });
  expect(await agent.call("hermes_cancel", { jobId: job.id })).toMatchObject({ status: "cancelled" });
});

test("a damaged row is refused by name, and holds up nothing else", async () => {
  const { box, approvalId } = await withOpenWork();
  const [damaged, whole] = [await box.json(["jobs", "submit", "x"]), await box.json(["jobs", "submit", "y"])];
  const database = new DatabaseSync(join(box.state, "store.db"), { timeout: 10_000 });
  const spoil = database.prepare("UPDATE work SET json = json_set(json, ?, 'CANARY') WHERE id = ?");
  spoil.run("$.run.decision.toolsets", damaged.id);
  spoil.run("$.subject.kind", approvalId);
  database.close();
  box.release("go");

  const { error } = await box.json(["jobs", "result", damaged.id, "--wait"]);
  expect(error).toMatchObject({
    code: "store_corrupt",
    message: expect.stringMatching(`${damaged.id}.*run.decision.toolsets`),
  });
  expect(error.message).not.toContain("CANARY");
  expect(await box.json(["jobs", "result", whole.id, "--wait"])).toMatchObject({ status: "succeeded" });
  expect(await box.json(["approvals", "approve", approvalId])).toMatchObject({ error: { code: "store_corrupt" } });
  expect(await box.json(["approvals", "reject", approvalId])).toMatchObject({ status: "rejected" });
});
