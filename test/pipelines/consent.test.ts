import { expect, test } from "vitest";
import { overHttp, overStdio, YES } from "../../fixtures/dist/mcp-client.js";
import { isAlive, sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { Client } from "../../packages/core/dist/internal.js";
import {
  acts,
  addGateHook,
  chatWith,
  configWith,
  goOn,
  modes,
  runToRest,
  says,
  states,
  withPipeline,
} from "./set-up.js";

const GATED = { name: "code", mode: "execute", approval: "gates", preset: "trusted", prompt: acts() };

test("an execute step waits for a person despite a trusted preset and yolo; a revision keeps its place and its check", async () => {
  const box = withPipeline(
    [
      { name: "send", mode: "execute", preset: "trusted", prompt: acts(), check: "touch checked", protect: [".env"] },
      { name: "after", prompt: `after-step ${says("END")}` },
    ],
    { policy: { yolo: true, forward_yolo: true } },
  );
  const run = await runToRest(box);
  expect([states(run), box.ledger("effect")]).toEqual(["awaiting_approval: send=awaiting_approval after=pending", []]);
  const { createdAt, expiresAt } = await box.json(["approvals", "show", run.steps[0].approvalId]);
  expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(12 * 3600 * 1000);

  const { approvalId } = await box.json(["approvals", "revise", run.steps[0].approvalId, "Shorter."]);
  expect((await goOn(box, run)).steps[0]).toMatchObject({ status: "awaiting_approval", approvalId });
  const shown = (await box.approve(approvalId)).stdout;
  expect(shown).toMatch(/Pipeline: +p, step send.*Check: +touch checked.*Protects: +\.env/s);
  expect((await chatWith(box, "after-step")).prompt).toContain("\nSENT\n");
  expect((await goOn(box, run)).status).toBe("succeeded");
  expect(box.ledger("effect")).toHaveLength(1);
  expect(Object.keys(box.snapshot())).toContain("project/checked");
  expect(box.ledger("chat").flatMap(({ argv }) => argv)).not.toContain("--yolo");
});

test("a rejection and an expiry each skip what depends on the step", async () => {
  const steps = [
    { name: "send", mode: "execute", prompt: acts() },
    { name: "after", prompt: "Go." },
  ];
  const box = withPipeline(steps);
  const brief = box.write("brief.yaml", configWith(steps, { approvals: { unattended_ttl: 0.001 } }));
  const [rejected, expiring] = await Promise.all([runToRest(box), runToRest(box, ["--config", brief])]);
  await box.run(["approvals", "reject", rejected.steps[0].approvalId]);
  expect(states(await goOn(box, rejected))).toBe("rejected: send=rejected after=skipped");
  expect(states(await goOn(box, expiring))).toBe("failed: send=expired after=skipped");
  expect(box.ledger("effect")).toEqual([]);
});

test("approval: gates starts at once only for the operator, and only with the hook in place", async () => {
  const box = withPipeline([GATED]);
  const hookless = await runToRest(box);
  expect(hookless.steps[0]).toMatchObject({
    status: "awaiting_approval",
    warnings: [expect.stringContaining('gate hook of the profile "default" is not in place')],
  });

  await addGateHook(box);
  const startFrom = async (via) => {
    const client = new Client({ role: "automation", via }, { cwd: box.project, env: box.env });
    const { id } = await client.call("pipelines.start", { name: "p" });
    return (await client.call("pipelines.wait", { id })).run;
  };
  const others = await Promise.all([
    runToRest(box, [], { env: { HERMES_ACTION_INSIDE: "1" } }),
    runToRest(box, [], { env: { HERMES_ACTION_DEPTH: "2" } }),
    runToRest(box, ["--mode", "request-approval"]),
    ...["inbox", "watchdog"].map(startFrom),
  ]);
  expect(others.map(({ status, startedFrom }) => `${startedFrom} ${status}`)).toEqual(
    ["cli", "cli", "cli", "inbox", "watchdog"].map((from) => `${from} awaiting_approval`),
  );
  expect(box.ledger("chat").map(({ env }) => env.HERMES_ACTION_DEPTH)).toContain("3");
  expect(box.ledger("effect")).toEqual([]);

  expect(await runToRest(box)).toMatchObject({
    status: "succeeded",
    answers: [{ text: "SENT\n" }],
    steps: [{ receipts: [{ status: "done", allowedBy: "policy" }] }],
  });
  expect(box.ledger("effect")).toHaveLength(1);
});

test("a step under gates is no approved job to them, and a changed protected file fails it and stops the run", async () => {
  const prompt = script({ tool: "terminal", input: "deploy" }, { shell: "echo KEY=2 > .env" }, { say: "All good." });
  const box = withPipeline(
    [
      { ...GATED, prompt, workdir: "~/repo", protect: [".env"], check: "touch checked" },
      { name: "after", prompt: "Go." },
    ],
    { gate_wait: 0, gates: [{ name: "shell", tools: ["terminal"], input: { command: "deploy" }, action: "approve" }] },
  );
  box.write("../home/repo/.env", "KEY=1\n");
  await addGateHook(box);
  const run = await runToRest(box);
  expect(states(run)).toBe("failed: code=failed after=skipped");
  expect(run.steps[0].error).toMatchObject({
    code: "check_failed",
    message: expect.stringContaining("changed: .env."),
  });
  expect(run.steps[0].receipts[0]).toMatchObject({ args: { command: "deploy" }, status: "skipped" });
  expect(Object.keys(box.snapshot())).not.toContain("home/repo/checked");
});

test("a ban, or an end of approval: gates, that comes while the run goes on applies to its later steps", async () => {
  const steps = [
    { name: "first", prompt: says("ok", { waitFor: "go" }) },
    GATED,
    { name: "other", preset: "dev", prompt: "Go.", needs: ["first"] },
  ];
  const box = withPipeline(steps);
  await addGateHook(box);
  const run = await box.json(["pipeline", "run", "p"]);
  box.userConfig(
    configWith(steps.with(1, { ...GATED, approval: "person" }), { policy: { banned_providers: ["dev-model"] } }),
  );
  box.release("go");
  expect(states(await goOn(box, run))).toBe("awaiting_approval: first=succeeded code=awaiting_approval other=failed");
  expect(modes(box)).toEqual(["plan", "request-approval"]);
});

test("over MCP, a step under gates needs the form, and the answer comes in pages", async () => {
  const box = withPipeline([GATED, { name: "report", prompt: script({ say: "あ", times: 10_000 }) }]);
  await addGateHook(box);
  const client = await overStdio(box, { person: () => YES });
  const run = await client.call("hermes_pipeline", { name: "p", input: "words" });
  expect(await client.call("hermes_pipeline")).toMatchObject({ pipelines: [{ name: "p" }], runs: [{ id: run.id }] });
  const { approvalId } = run.steps[0];
  expect([run.status, run.isError, box.ledger("effect")]).toEqual(["awaiting_approval", false, []]);
  expect(run.next).toContain(`hermes_approve with {"approvalId":"${approvalId}"}`);

  await client.call("hermes_approve", { approvalId });
  const [{ text, jobId, nextOffset }] = (await client.call("hermes_pipeline", { runId: run.id })).answers;
  const rest = await client.call("hermes_result", { jobId, offset: nextOffset });
  expect(text + rest.output.stdout).toBe(`${"あ".repeat(10_000)}\n`);
  expect((await client.call("hermes_pipeline", { name: "p", runId: run.id })).error.code).toBe("invalid_request");
});

test("an HTTP caller sees no run but its own, and cancelling its call cancels the run", async () => {
  const box = withPipeline([{ name: "busy", prompt: "Go." }]);
  const [client, others] = await Promise.all([overHttp(box), runToRest(box)]);
  expect((await client.call("hermes_pipeline", { runId: others.id })).error.code).toBe("run_not_found");
  expect((await client.call("hermes_pipeline")).runs).toEqual([]);

  const caller = new AbortController();
  const input = says("never", { waitFor: "never" });
  const call = client.call("hermes_pipeline", { name: "p", input }, { signal: caller.signal }).catch(() => {});
  const { pid } = await box.entry("waiting");
  caller.abort();
  await Promise.all([call, until(() => !isAlive(pid))]);
  const [run] = await box.json(["pipeline", "list", "--runs"]);
  expect(await goOn(box, run)).toMatchObject({ status: "cancelled", startedFrom: "mcp-http" });
});

test("hermes_pipeline is listed only while a pipeline is configured", async () => {
  const box = sandbox();
  const client = await overStdio(box);
  const isListed = async () => (await client.sdk.listTools()).tools.some(({ name }) => name === "hermes_pipeline");
  expect(await isListed()).toBe(false);
  box.userConfig(configWith([GATED]));
  expect(await isListed()).toBe(true);
});
