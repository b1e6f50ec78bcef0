import { join } from "node:path";
import { expect, test } from "vitest";
import { overStdio } from "../../fixtures/dist/mcp-client.js";
import { script } from "../../fixtures/dist/vitest.js";
import { installHook } from "../phone/set-up.js";
import { addGateHook } from "../pipelines/set-up.js";
import { bridgeOf, EXECUTE, SECRETS, warningLike, withEndpoints } from "./set-up.js";

const PRESETS = `policy: {forward_yolo: true}
presets:
  tools: {toolsets: [web]}
  skilled: {skills: [a]}
  views: {read_only_toolsets: [mail-view]}
  loose: {enforce_modes: false}
  tasks: {approve: task}
  trusted: {require_approval_for: []}
`;
const dry = (bridge, request = {}) => bridge.run({ prompt: "hi", dryRun: true, ...request });
const onCommandLine = (reason) => ({ adapter: "hermes-cli", adapterReason: expect.stringMatching(reason) });

test("only a run that an endpoint can serve faithfully goes there, and each says why", async () => {
  const { box, bridge, acting, reading } = await withEndpoints({ config: PRESETS });
  for (const [request, { url }] of [
    [{}, reading],
    [{ mode: "draft", profile: "default", maxTurns: 3 }, reading],
    [{ mode: "execute", preset: "tasks" }, reading],
    [{ mode: "execute", preset: "trusted" }, acting],
  ]) {
    const result = await dry(bridge, request);
    const way = { adapter: "hermes-api", adapterReason: expect.stringContaining(url), delivery: "http" };
    expect(result).toMatchObject({ ...way, warnings: warningLike(/directory and the turn limit do not apply/) });
    expect(JSON.parse(result.stdout)).toMatchObject({ ...way, command: ["POST", `${url}/v1/runs`] });
    expect(result.enforcement).toBe(url === reading.url ? "best-effort" : "none");
  }
  for (const [request, reason] of [
    [{ preset: "tools" }, /names toolsets/],
    [{ preset: "views" }, /names toolsets/],
    [{ preset: "skilled" }, /names skills/],
    [{ provider: "p", model: "m" }, /names a provider and a model/],
    [{ sessionId: "s" }, /session to resume/],
    [{ profile: "dev" }, /No endpoint serves the profile "dev"/],
    [{ preset: "loose" }, /not enforced/],
    [EXECUTE, /Yolo cannot/],
    [{ mode: "execute" }, /limit the tools of a rehearsal/],
  ])
    expect(await dry(bridge, request)).toMatchObject({ ...onCommandLine(reason), delivery: "argv" });

  expect(await dry(await bridgeOf(box, { HERMES_INFERENCE_MODEL: "m" }))).toMatchObject(onCommandLine(/a model/));
  box.write(join(box.hermesHome, "active_profile"), "dev\n");
  expect(await dry(bridge)).toMatchObject(onCommandLine(/"dev"/));
  expect([...acting.calls, ...reading.calls]).toEqual([]);
});

test.each([
  ["a plan never goes to an endpoint that can act", "", {}, /marked read_only, as plan mode needs/],
  ["an execute never goes to a read_only one", "read_only: true", EXECUTE, /cannot execute/],
])("%s", async (_, mark, request, reason) => {
  const { box, acting } = await withEndpoints();
  box.userConfig(`runtime: {adapter: hermes-api, endpoints: [{url: "${acting.url}", key_env: KEY, ${mark}}]}`);
  const result = await (await bridgeOf(box)).run({ prompt: "hi", ...request });
  expect(result).toMatchObject({ ok: true, ...onCommandLine(reason) });
  expect(acting.calls).toEqual([]);
  expect(box.ledger("chat")[0].env).not.toHaveProperty("KEY");
});

test("a plan stays off an endpoint whose profile hands its turns to Codex", async () => {
  const { box, bridge } = await withEndpoints();
  expect(await dry(bridge, {})).toMatchObject({ adapter: "hermes-api" });
  box.configureHermes(["model", "openai_runtime"], "codex_app_server");
  expect(await dry(bridge, {})).toMatchObject(onCommandLine(/may hand the turn to Codex/));
});

test("the command line takes over from an endpoint that is down", async () => {
  const { bridge, reading } = await withEndpoints();
  reading.stop();
  const { warnings, ...result } = await bridge.run({ prompt: "hi" });
  expect(result).toMatchObject({ ok: true, enforcement: "tools-withheld", ...onCommandLine(/ECONNREFUSED/) });
  expect(warnings).toEqual([expect.stringMatching(/The command line is used/)]);
});

test("a rehearsal, its commit and a task take the command line; only a task's draft is warm", async () => {
  const config = `${PRESETS}gates: [{name: shell, tools: [terminal], input: {command: deploy}, action: job-only}]`;
  const { box, bridge, acting, reading } = await withEndpoints({ config });
  await addGateHook(box);
  const finish = async (id) => bridge.jobs.wait((await bridge.approvals.approve(id)).job.id);
  const made = { status: "succeeded", receipts: [{ tool: "terminal", status: "done" }] };
  const rehearsal = await bridge.run({ prompt: script({ tool: "terminal", input: "ls" }), mode: "execute" });
  expect([rehearsal.adapter, box.ledger("effect")]).toEqual(["hermes-cli", []]);
  expect(await finish(rehearsal.approvalId)).toMatchObject(made);
  expect(reading.calls).toEqual([]);

  const prompt = script({ tool: "terminal", input: "deploy", only: "execute" });
  const draft = await bridge.run({ prompt, mode: "execute", preset: "tasks" });
  expect([draft.adapter, (await bridge.approvals.get(draft.approvalId)).preview.endpoint]).toEqual([
    "hermes-api",
    undefined,
  ]);
  expect(await finish(draft.approvalId)).toMatchObject({ ...made, ...onCommandLine(/a task/) });
  expect([acting.calls, box.ledger("effect").length]).toEqual([[], 2]);
});

test("a key in the environment serves a direct run alone", async () => {
  const { box, bridge, acting } = await withEndpoints();
  box.write(SECRETS, "");
  expect(await dry(bridge)).toMatchObject({ adapter: "hermes-cli", warnings: warningLike(/Add a line KEY=/) });

  const withKey = await bridgeOf(box, { KEY: acting.key });
  expect(await withKey.run({ prompt: "hi" })).toMatchObject({ ok: true, adapter: "hermes-api" });
  const queued = await withKey.jobs.submit({ prompt: "hi" });
  expect(await withKey.jobs.wait(queued.id)).toMatchObject(onCommandLine(/not in the secrets file/));
});

test("an address with a password is not used, shown or stored", async () => {
  const { box, reading } = await withEndpoints();
  const url = reading.url.replace("//", "//me:hunter2@");
  box.userConfig(`runtime: {adapter: hermes-api, endpoints: [{url: "${url}", key_env: KEY, read_only: true}]}
telegram: {token_env: KEY, chat_id: 1, approvers: [1], api_root: "${url}"}
approvals: {channels: [local]}
pipelines: {p: {steps: [{name: a, mode: execute, prompt: hi}]}}`);
  const result = await (await bridgeOf(box)).run({ prompt: "hi" });
  expect(result).toMatchObject(onCommandLine(/no password/));
  expect((await box.json(["pipeline", "run", "p", "--wait"])).status).toBe("awaiting_approval");
  expect(JSON.stringify(result) + box.stateBytes()).not.toContain("hunter2");
});

test("an endpoint that is read_only in name alone is stopped at its first call", async () => {
  const { bridge, reading } = await withEndpoints({ reading: { toolsets: ["web", "terminal"] } });
  expect(await bridge.run({ prompt: script({ tool: "web_search" }) })).toMatchObject({ ok: true });
  const result = await bridge.run({ prompt: script({ tool: "terminal" }, { waitFor: "never" }) });
  expect(result).toMatchObject({ status: "failed", error: { code: "mode_violation" } });
  expect(reading.runs[1].status.status).toBe("cancelled");
});

test("an execute warns where Hermes would pass for the operator", async () => {
  const { box, bridge } = await withEndpoints();
  const unmarked = warningLike(/may pass for the operator.*Add HERMES_ACTION_INSIDE=1 to .*\.env/);
  for (const env of ["# HERMES_ACTION_INSIDE=1\n", "HERMES_ACTION_INSIDE=\nA=1\n"]) {
    box.write(join(box.hermesHome, ".env"), env);
    expect((await dry(bridge, EXECUTE)).warnings).toEqual(unmarked);
  }
  box.write(join(box.hermesHome, ".env"), 'A=1\r\nexport HERMES_ACTION_INSIDE="1"\r\n');
  expect((await dry(bridge, EXECUTE)).warnings).not.toEqual(unmarked);
});

test.each(["0.14.0", "0.18.2"])("a gate holds for a trusted run on an endpoint of Hermes %s", async (version) => {
  const config = "gates: [{name: shell, tools: [terminal], action: job-only}]";
  const { box, bridge } = await withEndpoints({ config, acting: { version } });
  expect(await dry(bridge, EXECUTE)).toMatchObject(onCommandLine(/lacks the gate's hook/));
  await addGateHook(box);
  await installHook(box);
  const result = await (await bridgeOf(box)).run({ prompt: script({ tool: "terminal" }), ...EXECUTE });
  expect([result.adapter, box.ledger("blocked").length, box.ledger("effect")]).toEqual(["hermes-api", 1, []]);
  expect(result).toMatchObject({ status: "failed", receipts: [{ status: "blocked" }] });
});

test("an agent is told the route too", async () => {
  const { box, reading } = await withEndpoints();
  const client = await overStdio(box);
  const way = { isError: false, adapter: "hermes-api", adapterReason: expect.stringContaining(reading.url) };
  expect(await client.call("hermes_run", { prompt: "hi", dryRun: true })).toMatchObject(way);
  expect(await client.call("hermes_plan", { prompt: "hi" })).toMatchObject({ ...way, status: "succeeded" });
});
