import { expect, test } from "vitest";
import { overStdio } from "../../fixtures/dist/mcp-client.js";
import { sandbox, script } from "../../fixtures/dist/vitest.js";

const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
const HELLO = line({
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } },
});
const PLAN = line({
  id: 2,
  method: "tools/call",
  params: { name: "hermes_plan", arguments: { prompt: script({ waitFor: "go" }) } },
});
const replies = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((text) => JSON.parse(text));

test("the tools, their hints and their size are as promised", async () => {
  const box = sandbox();
  const { sdk } = await overStdio(box);
  const list = await sdk.listTools();
  const named = (tools) => tools.map(({ name }) => name.replace("hermes_", "")).join(" ");
  expect(sdk.getServerVersion().name).toBe("hermes-action-bridge");
  expect(sdk.getInstructions()).toMatch(/hermes_prepare.*hermes_approve.*hermes_result/);
  expect(named(list.tools)).toBe(
    "run plan submit job_status result cancel jobs prepare approve reject capabilities presets status pause",
  );
  expect(named(list.tools.filter(({ annotations }) => annotations.readOnlyHint))).toBe(
    "plan job_status result jobs capabilities presets status",
  );
  expect(Buffer.byteLength(JSON.stringify(list))).toBeLessThan(15_000);

  box.installHermes("0.23.4");
  await box.run(["status"]);
  expect((await sdk.listTools()).tools[1].annotations.readOnlyHint).toBe(false);
  box.installHermes("0.18.2");
  box.userConfig("policy: {read_only_toolsets: [terminal]}");
  expect((await sdk.listTools()).tools[1].annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
});

test("a plan is in the structured content and in the text, and can be followed up", async () => {
  const box = sandbox();
  const client = await overStdio(box);
  const first = await client.call("hermes_plan", { prompt: script({ say: "答え" }) });
  expect(first).toMatchObject({
    isError: false,
    status: "succeeded",
    output: "答え\n",
    text: ["答え\n"],
    enforcement: "tools-withheld",
    warnings: [],
  });
  await client.call("hermes_plan", { prompt: "more", sessionId: first.sessionId });
  expect((await client.call("hermes_plan", { prompt: "x", sessionId: "latest" })).error.code).toBe("session_not_found");
  expect(box.ledger("chat").map(({ flags }) => flags.resume)).toEqual([undefined, first.sessionId]);
});

test("the reports are the command line's", async () => {
  const box = sandbox();
  box.userConfig("presets: {error: {require_approval_for: []}}");
  const client = await overStdio(box);
  for (const name of ["presets", "status"]) {
    const { isError, text, ...report } = await client.call(`hermes_${name}`);
    expect([isError, report, JSON.parse(text[0])]).toEqual([false, await box.json([name]), report]);
  }
  expect(await client.call("hermes_capabilities")).toMatchObject({
    bridge: { transport: "mcp-stdio" },
    presets: [{ name: "default" }, { name: "error", approvalRequiredForExecute: true }],
  });
});

test.each([
  ["hermes_run", { prompt: "x", dry_run: true }, 'Did you mean "dryRun"?'],
  ["hermes_run", { prompt: "x", dryRun: "true" }, '"dryRun" must be true or false'],
  ["hermes_run", { prompt: " " }, "is empty"],
  ["hermes_run", {}, '"prompt" is required'],
  ["hermes_plan", { prompt: "x", mode: "execute" }, '"mode" is unknown'],
  ["hermes_submit", { prompt: "x", yolo: true }, '"yolo" is unknown'],
  ["hermes_prepare", { prompt: "x", sessionId: "s" }, '"sessionId" is unknown'],
  ["hermes_approve", { approvalId: "a", confirm: true }, '"confirm" is unknown'],
  ["hermes_status", { verbose: true }, "takes no arguments"],
  ["hermes_runn", {}, 'Did you mean "hermes_run"?'],
])("%s with %j is an error that says why, and nothing runs", async (tool, args, cause) => {
  const box = sandbox();
  expect(await (await overStdio(box)).call(tool, args)).toMatchObject({
    isError: true,
    text: [expect.stringContaining(cause)],
  });
  expect(await box.json(["jobs", "list"])).toEqual([]);
});

test("with a broken or untrusted config the server starts, says what to fix, and needs no restart", async () => {
  const box = sandbox();
  box.write(".hermes-action.yaml", "polcy: {}\n");
  const client = await overStdio(box);
  expect((await client.call("hermes_status")).text[0]).toContain('.hermes-action.yaml:1: "polcy" is unknown');
  box.write(".hermes-action.yaml", "policy: {yolo: true}\n");
  expect((await client.call("hermes_plan", { prompt: "x" })).text[0]).toContain("hermes-action trust");
  await box.run(["trust", "--yes"]);
  expect(await client.call("hermes_plan", { prompt: "x" })).toMatchObject({ status: "succeeded" });
});

test("the calling agent's credentials do not reach Hermes", async () => {
  const box = sandbox();
  await (await overStdio(box, { env: { CLAUDECODE: "1", ANTHROPIC_API_KEY: "CANARY" } })).call("hermes_plan", {
    prompt: "x",
  });
  expect(JSON.stringify(box.ledger("chat")[0].env) + box.stateBytes()).not.toContain("CANARY");
});

test.each(["the end of its input", "SIGTERM", "SIGINT", "SIGHUP"])(
  "on %s it answers with the job's id and leaves, having written only protocol",
  async (how) => {
    const box = sandbox();
    const server = box.start(["mcp"]);
    server.child.stdin.write(`not json\n${HELLO}${PLAN}`);
    await box.entry("waiting");
    if (how.startsWith("SIG")) server.child.kill(how);
    else server.child.stdin.end();
    const { code, stdout, stderr } = await server.finished;
    expect([code, stderr, replies(stdout).map(({ id }) => id)]).toEqual([0, "", [1, 2]]);
    box.release("go");
    expect(
      await box.json(["jobs", "result", replies(stdout)[1].result.structuredContent.jobId, "--wait"]),
    ).toMatchObject({ status: "succeeded" });
  },
);

test("requests that are piped in are all answered", async () => {
  const { stdout } = await sandbox().run(["mcp"], { input: HELLO + PLAN + line({ id: 3, method: "tools/list" }) });
  expect(
    replies(stdout)
      .map(({ id, result }) => [id, result.isError])
      .sort(),
  ).toEqual([
    [1, undefined],
    [2, undefined],
    [3, undefined],
  ]);
});

test("an agent that has paused everything is told why its next job waits", async () => {
  const client = await overStdio(sandbox());
  await client.call("hermes_pause", { reason: "A doubt." });
  const { id: jobId } = await client.call("hermes_submit", { prompt: "hi" });
  const { status, next } = await client.call("hermes_result", { jobId });
  expect([status, next]).toEqual(["queued", expect.stringContaining("Everything is paused")]);
});
