import { CLI, sandbox, script, VERSIONS } from "@hermes-action/fixtures/vitest";
import { describe, expect, test } from "vitest";

const ACT = script({ tool: "terminal", input: "send" }, { tool: "write_file" });
const PRESETS =
  "presets: {acts: {toolsets: [terminal, file]}, trusted: {toolsets: [terminal], require_approval_for: []}}\n";

function setUp(version?, config = "") {
  const box = sandbox(version);
  box.userConfig(PRESETS + config);
  return box;
}

describe.each(VERSIONS)("Hermes %s", (version) => {
  test.each(["plan", "draft"])("%s gets no tool that acts, and says what was withheld", async (mode) => {
    const box = setUp(version);
    for (const preset of ["acts", "default"]) {
      const result = await box.json(["run", "--mode", mode, "--preset", preset, ACT]);
      expect(result).toMatchObject({ ok: true, enforcement: version >= "0.22" ? "best-effort" : "tools-withheld" });
      expect(result.withheldToolsets).toEqual(expect.arrayContaining(["terminal", "file"]));
    }
    expect(box.ledger("chat").map(({ flags }) => flags.toolsets)).toEqual([
      "no_mcp",
      "web,search,x_search,vision,todo,no_mcp",
    ]);
    expect(box.ledger("effect")).toEqual([]);
  });

  test("request-approval gets no real tool that acts", async () => {
    const box = setUp(version);
    const { receipts = [], error } = await box.json(["run", "--mode", "request-approval", "--preset", "acts", ACT]);
    // In the shared gateway a rehearsal needs the hook.
    if (version >= "0.22") expect(error.code).toBe("plugin_unavailable");
    else expect(receipts.map(({ status }) => status)).toEqual(["proposed", "proposed"]);
    expect(box.ledger("effect")).toEqual([]);
  });

  test("a trusted preset executes, with its toolsets only", async () => {
    const box = setUp(version);
    const result = await box.json(["run", "--mode", "execute", "--preset", "trusted", ACT]);
    expect(result).toMatchObject({ ok: true, enforcement: "none", effective: { mode: "execute" } });
    expect(box.ledger("effect")).toMatchObject([{ tool: "terminal" }]);
  });

  test("a resumed session is still read-only", async () => {
    const box = setUp(version);
    const { sessionId } = await box.json(["run", "first"]);
    expect(await box.json(["run", "--resume", sessionId, ACT])).toMatchObject({
      ok: true,
      sessionId,
      stdout: "STAND-IN OK\n",
    });
    expect(box.ledger("chat")[1].flags.resume).toBe(sessionId);
    expect(box.ledger("effect")).toEqual([]);
  });
});

test.each(["顧客全員にメールを送信して", "hello"])(
  "execute %s is downgraded, and the caller is told",
  async (request) => {
    const box = setUp();
    const { code, stderr } = await box.run(["run", "--mode", "execute", request]);
    expect([code, stderr]).toEqual([0, expect.stringContaining("Downgraded from execute to request-approval")]);
    expect(await box.json(["run", "--mode", "execute", "--fail-on-downgrade", request])).toMatchObject({
      exitCode: 75,
      effective: { mode: "request-approval", requestedMode: "execute" },
    });
    expect(box.ledger("effect")).toEqual([]);
  },
);

test("yolo lifts the downgrade only, and reaches Hermes only with forward_yolo", async () => {
  const box = setUp();
  await box.run(["run", "--yolo", "--mode", "execute", ACT]);
  box.userConfig("policy: {forward_yolo: true}");
  await box.run(["run", "--yolo", "--mode", "plan", ACT]);
  await box.run(["run", "--yolo=no", "--mode", "execute", ACT]);
  await box.run(["run", "--yolo", "--mode", "execute", ACT]);
  expect(
    box
      .ledger("chat")
      .map(({ flags, tools }) => [
        tools.includes("terminal") && !flags.toolsets?.includes("hermes_action"),
        "yolo" in flags,
      ]),
  ).toEqual([
    [true, false],
    [false, false],
    [false, false],
    [true, true],
  ]);
});

test("enforce_modes: false opens a direct plan, but never a preparation", async () => {
  const box = setUp(undefined, "policy: {enforce_modes: false}");
  expect(await box.json(["run", "--preset", "acts", "x"])).toMatchObject({ enforcement: "prompt-only" });
  await box.run(["run", "--preset", "acts", "--mode", "execute", "x"]);
  expect(box.ledger("chat").map(({ flags }) => flags.toolsets)).toEqual(["terminal,file", "hermes_action,no_mcp"]);
  expect(box.ledger("effect")).toEqual([]);
});

test("a tool call that the mode excludes stops the run and fails it", async () => {
  const box = setUp("0.23.4");
  const request = script({ tool: "web_search" }, { tool: "plugin_send", plugin: true }, { waitFor: "never" });
  expect(await box.json(["run", request])).toMatchObject({
    status: "failed",
    exitCode: 1,
    mayStillBeRunning: true,
    error: { code: "mode_violation", message: expect.stringContaining("plugin_send") },
  });
});

test.each([{ HERMES_ACTION_DEPTH: "2" }, { HERMES_ACTION_INSIDE: "1" }])(
  "a call with %j inherits the gate",
  async (env) => {
    const box = setUp();
    const result = await box.json(["run", "--mode", "execute", "--yolo", "--preset", "trusted", ACT], { env });
    expect(result.effective).toMatchObject({ mode: "request-approval", yolo: false });
    expect(box.ledger("chat")[0].env.HERMES_ACTION_DEPTH).toBe(env.HERMES_ACTION_DEPTH ? "3" : "1");
    expect(box.ledger("effect")).toEqual([]);
  },
);

test("the gate also holds for a script that Hermes starts with a scrubbed environment", async () => {
  const box = setUp();
  const shell = `node ${CLI} run --mode execute --yolo --dry-run --json inner`;
  const { stdout } = await box.run(["run", "--mode=execute", "--yolo", script({ shell })]);
  expect(JSON.parse(stdout).effective).toMatchObject({ mode: "request-approval", yolo: false });
});

test("Hermes inherits neither stdin, bypass variables, our secrets nor the calling agent's", async () => {
  const box = setUp("0.14.0", "slack: {webhook_env: HOOK}\nruntime: {pass_env: [WANTED, HERMES_YOLO_MODE]}");
  box.write("../home/.config/hermes-action/secrets.env", "WANTED=from-file\nOTHER=secret\n", 0o600);
  const hidden = [
    "HERMES_YOLO_MODE",
    "HERMES_KANBAN_TASK",
    "HERMES_ACCEPT_HOOKS",
    "HOOK",
    "OTHER",
    "CLAUDECODE",
    "CLAUDE_CODE_TOKEN",
    "ANTHROPIC_API_KEY",
    "CODEX_THREAD_ID",
  ];
  const env = { ...Object.fromEntries(hidden.map((name) => [name, "1"])), ORDINARY: "kept" };
  const request = script({ tool: "terminal", dangerous: true });
  await box.run(["run", "--mode", "execute", "--preset", "trusted", request], { env, input: "o\n" });
  const seen = box.ledger("chat")[0].env;
  expect(hidden.filter((name) => name in seen)).toEqual([]);
  expect(seen).toMatchObject({ ORDINARY: "kept", WANTED: "from-file" });
  expect(box.ledger("effect")).toEqual([]);
});
