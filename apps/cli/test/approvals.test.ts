import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { kill, sandbox, script, until, VERSIONS } from "@hermes-action/fixtures/vitest";
import { describe, expect, test } from "vitest";

const SEND = script(
  { tool: "terminal", input: "send" },
  { say: "THE DRAFT", only: "request-approval" },
  { say: "sent", only: "execute" },
);

const AS_TASK = "presets: {default: {approve: task}}";

async function prepare(box, ...args) {
  const { approvalId, error } = await box.json(["run", "--mode=execute", ...args, "--", SEND]);
  expect(error).toBeUndefined();
  return approvalId;
}

const statusOf = async (box, id) => (await box.json(["approvals", "show", id])).status;

test.each(VERSIONS)("draft, approve and run a task on Hermes %s", async (version) => {
  const box = sandbox(version);
  box.userConfig(AS_TASK);
  // In the shared gateway, only the hook can limit a task.
  if (version >= "0.22")
    box.write(join(box.hermesHome, "config.yaml"), (await box.run(["gate", "--print-hook"])).stdout);
  const { code, stdout, stderr } = await box.run(["run", "--mode", "execute", SEND]);
  const id = stderr.match(/hermes-action approvals approve (\S+)/)[1];
  expect([code, stdout, box.ledger("effect")]).toEqual([0, "THE DRAFT\n", []]);
  const { preview } = await box.json(["approvals", "show", id]);
  expect(preview).toMatchObject({ action: SEND, draft: "THE DRAFT", effectiveMode: "execute" });

  expect(await box.approve(id)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\| THE DRAFT.*Approved, as job.*sent/s),
  });
  const { prompt } = box.ledger("chat")[1];
  expect(prompt).toMatch(/^Mode: execute$.*Carry out exactly that draft.*<approved-draft-\w+>\nTHE DRAFT\n</ms);
  expect(createHash("sha256").update(prompt).digest("hex")).toBe(preview.promptFingerprint);
  expect(box.ledger("effect")).toHaveLength(1);

  const approval = await box.json(["approvals", "show", id]);
  expect(approval).toMatchObject({ status: "approved", decidedBy: expect.stringMatching(/^local:/) });
  expect(await box.json(["jobs", "show", approval.jobId])).toMatchObject({ status: "succeeded", approvalId: id });
  const ofRequest = async () => (await box.json(["audit", "--id", id])).filter(({ actionId }) => !actionId);
  await until(async () => (await ofRequest()).length === 6);
  const trail = (await ofRequest()).reverse();
  expect(trail.map(({ phase }) => phase)).toEqual([
    "submitted",
    "prepared",
    "completed",
    "approved",
    "submitted",
    "completed",
  ]);
  expect(trail[3]).toMatchObject({
    principalId: approval.decidedBy,
    channel: "local",
    transport: "cli",
    approvalId: id,
  });
});

test("a queued preparation leaves an approval that survives the death of everything", async () => {
  const box = sandbox();
  const submitted = await box.json(["jobs", "submit", "--mode=execute", SEND]);
  expect(submitted).toMatchObject({
    effectiveMode: "request-approval",
    warnings: [expect.stringContaining("Downgraded")],
  });
  const { approvalId } = await until(async () => {
    const job = await box.json(["jobs", "result", submitted.id]);
    return job.approvalId && job;
  });
  box.workers().forEach(kill);
  expect((await box.run(["jobs", "result", submitted.id])).stderr).toContain(`approvals approve ${approvalId}`);
  expect((await box.run(["approvals", "list"])).stdout).toMatch(
    new RegExp(`${approvalId.slice(0, 8)} +awaiting_approval`),
  );
  await box.approve(approvalId);
  expect(box.ledger("effect")).toHaveLength(1);
});

test.each([
  ["fails", [{ providerError: 500 }]],
  ["says nothing", [{ say: "" }]],
  ["runs out of turns", [{ tool: "todo" }, { tool: "todo" }]],
  ["has a draft too long to read", [{ say: "x", times: 300_000 }]],
])("a preparation that %s leaves no approval", async (_, steps) => {
  const box = sandbox();
  box.userConfig(AS_TASK);
  expect(await box.json(["run", "--mode=execute", "--max-turns=1", script(...steps)])).toMatchObject({
    status: "failed",
    exitCode: 1,
  });
  expect(await box.json(["approvals", "list"])).toEqual([]);
});

test("twenty people who type yes at the same moment cause one job", async () => {
  const box = sandbox();
  const id = await prepare(box);
  const terminals = Array.from({ length: 20 }, () => box.startInTerminal(["approvals", "approve", id]));
  await Promise.all(terminals.map((terminal) => terminal.printed('Type "yes"')));
  for (const { child } of terminals) child.stdin.write("yes\n");
  const endings = await Promise.all(terminals.map(({ finished }) => finished));
  expect(endings.filter(({ code }) => code === 0)).toHaveLength(1);
  expect(endings.filter(({ stdout }) => stdout.includes("already used"))).toHaveLength(19);
  expect(await box.json(["jobs", "list"])).toHaveLength(2);
  expect(box.ledger("effect")).toHaveLength(1);
});

test("an unknown, used, rejected and expired id each get their own refusal", async () => {
  const box = sandbox();
  box.write("short.yaml", `${AS_TASK}\napprovals: {ttl: 0.2}`);
  const [expired, used, rejected] = [await prepare(box, "--config=short.yaml"), await prepare(box), await prepare(box)];
  await box.approve(used);
  await box.run(["approvals", "reject", rejected]);
  await until(async () => (await statusOf(box, expired)) === "expired");
  for (const [id, text] of [
    ["nope", "was not found"],
    [used, "was already used"],
    [rejected, "was rejected"],
    [expired, "expired at"],
  ]) {
    expect(await box.approve(id)).toMatchObject({ code: 1, stdout: expect.stringContaining(text) });
    expect((await box.json(["approvals", "reject", id])).error.message).toContain(text);
  }
  expect(box.ledger("effect")).toHaveLength(1);
  expect((await box.json(["audit", "--id", expired])).map(({ phase }) => phase)).toEqual([
    "denied",
    "denied",
    "expired",
    "completed",
    "prepared",
    "submitted",
  ]);
});

test("what was frozen runs, whatever has changed since", async () => {
  const box = sandbox();
  box.userConfig("presets: {default: {model: first, toolsets: [terminal], approve: task}}");
  box.write("list.md", "FIRST LIST");
  for (const name of ["work", "private"]) box.write(join(box.hermesHome, "profiles", name, "SOUL.md"), "");
  box.write(join(box.hermesHome, "active_profile"), "work\n");
  const { sessionId } = await box.json(["run", "x"]);
  const id = await prepare(box, "--context=list.md", `--resume=${sessionId}`);

  box.userConfig(
    "presets: {default: {model: second, toolsets: [file]}}\ndefaults: {profile: private}\nruntime: {command: /bin/false}",
  );
  box.write("list.md", "SECOND LIST");
  box.write(join(box.hermesHome, "active_profile"), "private\n");
  await box.approve(id, "yes", { cwd: box.home });
  const { flags, prompt, cwd, tools } = box.ledger("chat")[2];
  expect([
    flags.model,
    tools.filter((name) => /^(terminal|write_file)$/.test(name)),
    flags.profile,
    flags.resume,
    cwd,
  ]).toEqual(["first", ["terminal"], "work", undefined, box.project]);
  expect(prompt).toContain("FIRST LIST");
});

describe("approve is refused, and the approval stays pending,", () => {
  async function expectRefused(box, id, ending, cause) {
    expect([ending.code, ending.stdout + ending.stderr]).toEqual([
      expect.toBeOneOf([1, 127]),
      expect.stringContaining(cause),
    ]);
    box.write("loose.yaml", "");
    expect((await box.json(["approvals", "show", id, "--config=loose.yaml"])).status).toBe("awaiting_approval");
    expect(box.ledger("effect")).toEqual([]);
  }

  test("without a terminal, without the word, or from inside Hermes", async () => {
    const box = sandbox();
    const id = await prepare(box);
    await expectRefused(
      box,
      id,
      await box.run(["approvals", "approve", id], { input: "yes\n" }),
      "needs a person at a terminal",
    );
    await expectRefused(box, id, await box.approve(id, "yes", { args: ["--yes"] }), "Unknown option");
    for (const word of ["y", "", "yes please"])
      await expectRefused(box, id, await box.approve(id, word), "Not approved");
    for (const env of [
      { HERMES_ACTION_DEPTH: "1" },
      { HERMES_ACTION_INSIDE: "1" },
      { XDG_HERMES_ACTION_INSIDE: "1" },
    ]) {
      await expectRefused(box, id, await box.approve(id, "yes", { env }), "from inside Hermes");
    }
  });

  test("if local was not among its channels, whatever config says now", async () => {
    const box = sandbox();
    box.userConfig("approvals: {channels: [telegram]}");
    const { stderr } = await box.run(["run", "--mode=execute", SEND]);
    const [, id] = /^ {2}on Telegram \(approval (\S+)\)$/m.exec(stderr);
    box.userConfig("");
    const args = ["--config", box.write("loose.yaml", "approvals: {channels: [local]}")];
    await expectRefused(box, id, await box.approve(id, "yes", { args }), "cannot be given through the local channel");
  });

  test.each([
    ["policy: {banned_providers: [kimi], forward_yolo: true}", "is banned"],
    ["policy: {forward_yolo: false}", "policy now forbids"],
    ["approvals: {channels: [form]}", "local channel"],
  ])("if the submitter's config has become %j, even under another --config", async (config, cause) => {
    const box = sandbox();
    box.userConfig(`${AS_TASK}\npolicy: {forward_yolo: true}`);
    const { approvalId } = await box.json(["run", "--mode=request-approval", "--yolo", "--model=kimi-k2", SEND]);
    box.userConfig(config);
    const args = ["--config", box.write("loose.yaml", "policy: {forward_yolo: true}")];
    await expectRefused(box, approvalId, await box.approve(approvalId, "yes", { args }), cause);
  });

  test("if it could not run or be audited", async () => {
    const box = sandbox();
    const id = await prepare(box);
    rmSync(join(box.root, "bin/hermes"));
    await expectRefused(box, id, await box.approve(id), "cannot be started");
    rmSync(join(box.state, "audit.jsonl"));
    box.write(join(box.state, "audit.jsonl/in-the-way"), "");
    await expectRefused(box, id, await box.approve(id), "audit log");
  });
});

test("the approver sees escape sequences, carriage returns and direction marks as text", async () => {
  const box = sandbox();
  box.userConfig(AS_TASK);
  const hostile = "pay 900\r\x1b[2Kpay 1\u202e\u200b";
  box.write("a\x1b[1m.md", "x");
  const request = `${hostile}\nTools:    none ${script({ say: hostile })}`;
  const { approvalId } = await box.json(["run", "--mode=execute", "--context=a\x1b[1m.md", "--", request]);
  const shown = [
    (await box.approve(approvalId, "no", { env: { NO_COLOR: "1" } })).stdout,
    (await box.run(["approvals", "show", approvalId])).stdout,
  ];
  for (const text of shown) {
    expect(text.split("| pay 900\\r\\u{1b}[2Kpay 1\\u{202e}\\u{200b}")).toHaveLength(3);
    expect(text.replaceAll("\r\n", "")).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]/u);
    expect(text.match(/^Tools:/gm)).toHaveLength(1);
  }
});

test("revise rejects the draft and prepares another from the frozen request, with the note", async () => {
  const box = sandbox();
  box.userConfig(AS_TASK);
  box.write("list.md", "FIRST LIST");
  const old = await prepare(box, "--context=list.md");
  box.write("list.md", "SECOND LIST");
  const revised = await box.json(["approvals", "revise", old, "shorter,", "and", "delete", "it"]);
  expect(revised).toMatchObject({
    status: "awaiting_approval",
    effective: { mode: "request-approval", detectedRisks: ["delete"] },
  });
  expect(box.ledger("chat")[1].prompt).toMatch(/shorter, and delete it.*FIRST LIST.*<rejected-draft-\w+>\nTHE DRAFT/s);
  expect([await statusOf(box, old), box.ledger("effect")]).toEqual(["rejected", []]);

  expect((await box.approve(revised.approvalId)).stdout).toContain("shorter, and delete it");
  expect(box.ledger("chat")[2].prompt).not.toContain("rejected-draft");
  expect(box.ledger("effect")).toHaveLength(1);
});

test("a retry with the same key finds the first approval", async () => {
  const box = sandbox();
  const id = await prepare(box, "--idempotency-key=k");
  expect(await prepare(box, "--idempotency-key=k")).toBe(id);
  expect(box.ledger("chat")).toHaveLength(1);
});

test("a retry is no success if the draft was rejected, or its job failed", async () => {
  const box = sandbox();
  box.userConfig(AS_TASK);
  const run = (key) =>
    box.json(["run", "--mode=execute", `--idempotency-key=${key}`, script({ exit: 4, only: "execute" })]);
  await box.run(["approvals", "reject", (await run("a")).approvalId]);
  await box.approve((await run("b")).approvalId);
  expect(await run("a")).toMatchObject({ ok: false, exitCode: 1, error: { code: "approval_rejected" } });
  expect(await run("b")).toMatchObject({ ok: false, exitCode: 4, status: "failed" });
  expect(box.ledger("chat")).toHaveLength(3);
});

test("a home inside ~/.hermes that is no profile is kept by naming none", async () => {
  const box = sandbox();
  const env = { HERMES_HOME: join(box.hermesHome, "team") };
  box.write(join(env.HERMES_HOME, "SOUL.md"), "");
  const { approvalId } = await box.json(["run", "--mode=execute", SEND], { env });
  const { preview } = await box.json(["approvals", "show", approvalId]);
  expect([preview.profile, preview.hermesHome, preview.command]).toEqual([
    undefined,
    env.HERMES_HOME,
    join(box.root, "bin/hermes"),
  ]);
  const sticky = box.write(join(box.hermesHome, "active_profile"), "other");
  expect((await box.approve(approvalId)).stdout).toContain("active profile has changed");
  rmSync(sticky);
  expect((await box.approve(approvalId)).code).toBe(0);
});

test.runIf(process.platform === "linux")(
  "a draft that would make the prompt too large leaves no approval",
  async () => {
    const box = sandbox("0.14.0");
    box.userConfig("presets: {default: {toolsets: [terminal], approve: task}}");
    box.write("big.md", "x".repeat(124_000));
    const result = await box.json(["run", "--mode=execute", script({ say: "x", times: 12_000 }), "--context=big.md"]);
    expect([result.error.code, await box.json(["approvals", "list"])]).toEqual(["prompt_too_large", []]);
  },
);

test("the printed command repeats --config, and a no is audited", async () => {
  const box = sandbox();
  box.write(".hermes-action.yaml", "policy: {yolo: true}");
  box.write("my config.yaml", "");
  const { stderr } = await box.run(["run", "--mode=execute", "--config", "my config.yaml", SEND]);
  const [, id] = stderr.match(/approvals approve (\S+) --config 'my config.yaml'\n/);
  const args = ["--config", "my config.yaml"];
  await box.approve(id, "no", { args });
  expect((await box.json(["audit", ...args]))[0]).toMatchObject({
    phase: "denied",
    approvalId: id,
    outcome: "confirmation_required",
  });
});

test("a rejected action leaves the file", async () => {
  const box = sandbox();
  box.write("list.md", "CANARY");
  const id = await prepare(box, "--context=list.md");
  expect(box.stateBytes()).toContain("CANARY");
  await box.run(["approvals", "reject", id]);
  expect(box.stateBytes()).not.toContain("CANARY");
});
