// What a caller is told who asks too early, or comes back after its request has moved on.
import { createBridge } from "@hermes-action/core";
import { connectHttp } from "@hermes-action/fixtures/mcp";
import { sandbox, script, until } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test } from "vitest";
import { hostIn } from "./set-up.js";

const MAIL = { prompt: script({ tool: "mcp__office__send_message", args: { to: "a@example.com" } }), mode: "execute" };
const DONE = { status: "succeeded", receipts: [{ status: "done" }] };

async function setUp(config = "{}") {
  const box = sandbox();
  box.userConfig(config);
  const office = box.addMcpServer("office");
  const host = await hostIn(box);
  const agent = await host.withToken("ci");
  const mcp = await connectHttp(new URL("/mcp", host.url).href, agent.token);
  return { ...host, office, agent, mcp };
}

test("a retry gets its receipts by every way in, also once the answer is erased", async () => {
  const { box, url, local, office, agent, mcp } = await setUp("jobs: {retention: 0.3}");
  const request = { ...MAIL, idempotencyKey: "k" };
  const { jobId, approvalId } = await agent.call("requests.run", request);
  await local("approvals.approve", { id: approvalId });
  await until(async () => (await agent.refusal("jobs.result", { id: jobId })) === "410 result_expired");

  const bridge = await createBridge({ cwd: box.project, env: box.env, url, token: agent.token });
  onTestFinished(() => bridge.close());
  const erased = { ...DONE, warnings: expect.arrayContaining([expect.stringContaining("erased")]) };
  expect(await bridge.run(request)).toMatchObject({ ...erased, exitCode: 0 });
  expect(await mcp.call("hermes_run", request)).toMatchObject({ ...erased, isError: false });
  expect(await mcp.call("hermes_result", { jobId })).toMatchObject({ ...erased, isError: false });
  expect(office.ledger()).toHaveLength(1);
});

test("what was revised or asked again names where it goes on, and not a new request", async () => {
  const { box, local, agent, mcp } = await setUp();
  const first = await agent.call("requests.run", MAIL);
  box.userConfig("approvals: {ttl: 0.1}");
  const second = await agent.call("requests.run", MAIL);
  box.userConfig("{}");

  const { jobId } = await local("approvals.revise", { id: first.approvalId, note: "Shorter." });
  expect((await mcp.call("hermes_approve", { approvalId: first.approvalId })).error.hint).toContain(jobId);
  expect((await agent.call("jobs.result", { id: first.jobId })).warnings.join()).toContain(jobId);

  await agent.call("requests.wait", { id: second.jobId });
  const { id } = await local("approvals.askAgain", { id: second.approvalId });
  expect((await mcp.call("hermes_approve", { approvalId: second.approvalId })).error.hint).toContain(id);
  expect((await mcp.call("hermes_job_status", { jobId: second.jobId })).next).toContain(id);
  expect((await agent.call("jobs.result", { id: second.jobId })).warnings.join()).toContain(id);
});

test("a run that has not ended is not called cancelled, early or at a shutdown", async () => {
  const { box, close, agent } = await setUp();
  const waiting = agent.call("requests.run", { prompt: script({ waitFor: "go" }) });
  await box.entry("waiting");
  const [{ id }] = await agent.call("jobs.list");
  const goesOn = { ok: false, status: "running", outcome: "waiting", exitCode: 13, jobId: id };
  expect(await agent.call("requests.result", { id })).toMatchObject(goesOn);
  await close();
  expect(await waiting).toMatchObject(goesOn);
});
