import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isAlive, sandbox, script, until } from "@hermes-action/fixtures/vitest";
import { describe, expect, test } from "vitest";

const SUBMIT = ["jobs", "submit"];
const hold = (name) => script({ waitFor: name });
const result = (box, { id }) => box.json(["jobs", "result", id, "--wait"]);

test("a job outlives its submitter, and another process reads it by the start of its id", async () => {
  const box = sandbox();
  const { code, stdout } = await box.run([...SUBMIT, script({ waitFor: "go" }, { say: "答え" })]);
  const id = stdout.trim();
  await box.entry("waiting");
  expect(code).toBe(0);
  expect(await box.run(["jobs", "result", id])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("is running"),
  });
  box.release("go");
  expect(await box.run(["jobs", "result", id.slice(0, 6), "--wait"])).toMatchObject({ code: 0, stdout: "答え\n" });

  const time = expect.stringMatching(/^\d{4}-.*Z$/);
  const job = await box.json(["jobs", "show", id]);
  expect(job).toEqual({
    id,
    status: "succeeded",
    title: script({ waitFor: "go" }, { say: "答え" }),
    ...{ createdAt: time, startedAt: time, finishedAt: time, expiresAt: time },
    ...{ requestedMode: "plan", effectiveMode: "plan", presetName: "default", detectedRisks: [] },
    exitCode: 0,
    sessionId: box.ledger("chat")[0].sessionId,
  });
  expect(await box.json(["jobs", "result", id])).toMatchObject({
    ...job,
    output: { stdout: "答え\n", truncated: false },
  });
  expect(await box.json(["jobs", "list"])).toEqual([job]);
});

test("a submitter that is killed the moment it has the id loses nothing", async () => {
  const box = sandbox();
  const core = new URL("../../../packages/core/dist/index.js", import.meta.url);
  const program = `const bridge = await (await import("${core}")).createBridge();
    await bridge.jobs.submit({ prompt: "x" });
    process.kill(process.pid, "SIGKILL");`;
  expect((await box.spawn("node", ["--input-type=module", "-e", program]).finished).signal).toBe("SIGKILL");
  await box.entry("chat");
  const [job] = await box.json(["jobs", "list"]);
  expect(await result(box, job)).toMatchObject({ status: "succeeded" });
});

test("direct runs are jobs too, and lists line up with Japanese in them", async () => {
  const box = sandbox();
  box.userConfig("presets: {調査用の設定: {}}");
  const first = await box.json(["run", "--preset", "調査用の設定", "x"]);
  const second = await box.json(["run", script({ exit: 5 })]);
  expect((await box.json(["jobs", "list"])).map(({ id }) => id)).toEqual([second.jobId, first.jobId]);
  expect(await box.json(["jobs", "list", "--status", "failed"])).toMatchObject([{ id: second.jobId, exitCode: 5 }]);
  expect((await box.run(["jobs", "result", second.jobId])).code).toBe(5);
  expect((await box.run(["jobs", "show", second.jobId])).stdout).toMatch(/^Status +failed$/m);
  const lines = (await box.run(["jobs", "list"])).stdout.replace("調査用の設定", "#".repeat(12)).trimEnd().split("\n");
  expect(new Set(lines.map((line) => line.search(/CREATED|\d{4}-\d\d-\d\d/))).size).toBe(1);
  expect(box.workers()).toEqual([]);
});

describe("result --wait", () => {
  const STREAM = script({ delta: "Let me look. " }, { waitFor: "go" }, { say: "The answer." });

  test("shows output as it arrives, while a pipe gets exactly the answer", async () => {
    const box = sandbox("0.21.5");
    const { id } = await box.json([...SUBMIT, STREAM]);
    const [pipe, terminal] = [
      box.start(["jobs", "result", id, "--wait"]),
      box.startInTerminal(["jobs", "result", id, "--wait"]),
    ];
    await Promise.all([pipe.printed("Let me look."), terminal.printed("Let me look.")]);
    box.release("go");
    expect((await pipe.finished).stdout).toBe("The answer.\n");
    expect((await terminal.finished).stdout.match(/The answer\./g)).toHaveLength(1);
  });

  test("ends on Ctrl-C, and the job goes on", async () => {
    const box = sandbox("0.21.5");
    const job = await box.json([...SUBMIT, STREAM]);
    const waiter = box.start(["jobs", "result", job.id, "--wait"]);
    await waiter.printed("Let me look.");
    waiter.child.kill("SIGINT");
    expect(await waiter.finished).toMatchObject({ code: 130, stderr: expect.stringContaining("jobs cancel") });
    box.release("go");
    expect(await result(box, job)).toMatchObject({ status: "succeeded" });
  });
});

describe("cancel", () => {
  test("a queued job never starts; a running one ends with its commands", async () => {
    const box = sandbox();
    box.userConfig("jobs: {max_concurrent: 1}\nruntime: {kill_grace_seconds: 0.2}");
    const running = await box.json([...SUBMIT, script({ start: "stubborn" }, { waitFor: "never" })]);
    const { pid } = await box.entry("waiting");
    const queued = await box.json([...SUBMIT, "cancelled"]);
    for (const { id } of [queued, running])
      expect(await box.json(["jobs", "cancel", id])).toMatchObject({ status: "cancelled" });
    expect([pid, box.ledger("process")[0].pid].filter(isAlive)).toEqual([]);

    const later = await result(box, await box.json([...SUBMIT, "later"]));
    expect(box.ledger("chat")).toHaveLength(2);
    expect((await box.run(["jobs", "result", queued.id])).code).toBe(130);
    expect(await box.json(["jobs", "cancel", later.id])).toMatchObject({ status: "succeeded" });
    expect((await box.json(["audit", "--id", queued.id])).map(({ phase }) => phase)).toEqual([
      "cancelled",
      "submitted",
    ]);
  });

  // To the one who cancels, an exhausted quota looks the same: the disk has room, and the job's end never comes.
  test("stops Hermes, and says so, even while its owner is suspended", async () => {
    const box = sandbox();
    box.userConfig("runtime: {kill_grace_seconds: 0}");
    const direct = box.start(["run", hold("never")]);
    const { pid } = await box.entry("waiting");
    const [{ id }] = await box.json(["jobs", "list"]);
    direct.child.kill("SIGSTOP");
    expect([await box.json(["jobs", "cancel", id]), isAlive(pid)]).toMatchObject([
      { status: "cancelled", mayStillBeRunning: false, warnings: [expect.stringContaining("The cancel holds")] },
      false,
    ]);
  });

  test("reaches a direct run in another process", async () => {
    const box = sandbox();
    const direct = box.start(["run", hold("never")]);
    await box.entry("waiting");
    await box.run(["jobs", "cancel", (await box.json(["jobs", "list"]))[0].id]);
    expect((await direct.finished).code).toBe(130);
  });
});

describe("a job runs as its submitter meant it", () => {
  test("two projects share a worker, each with its own command, directory and HERMES_HOME", async () => {
    const box = sandbox("none");
    const submit = async (name, version, request) => {
      box.installHermes(version, `${name}/hermes`);
      box.write(`${name}/.hermes-action.yaml`, "runtime: {command: ./hermes}");
      const options = { cwd: join(box.project, name), env: { HERMES_HOME: join(box.root, name), ONLY_IN_SHELL: name } };
      await box.run(["trust", "--yes"], options);
      return box.json([...SUBMIT, request], options);
    };
    await submit("a", "0.14.0", hold("never"));
    await result(box, await submit("b", "0.21.5", "x"));
    const chatOf = (name) =>
      until(
        () =>
          existsSync(join(box.root, name, "ledger.jsonl")) &&
          readFileSync(join(box.root, name, "ledger.jsonl"), "utf8").match(/^.*"chat","pid".*\n/m),
      );
    const [a, b] = [JSON.parse((await chatOf("a"))[0]), JSON.parse((await chatOf("b"))[0])];
    expect([a.version, a.cwd, b.version, b.cwd]).toEqual([
      "0.14.0",
      join(box.project, "a"),
      "0.21.5",
      join(box.project, "b"),
    ]);
    expect(b.env).not.toHaveProperty("ONLY_IN_SHELL");
    const starts = readFileSync(join(box.state, "worker.log"), "utf8").match(/"pid":\d+(?=.*job started)/g);
    expect(starts).toEqual([starts[0], starts[0]]);
  });

  test("secrets come from the secrets file and are never stored; a submission that would lack one is refused", async () => {
    const box = sandbox();
    box.userConfig("runtime: {pass_env: [API_KEY]}");
    const env = { API_KEY: "CANARY", HTTPS_PROXY: "http://user:CANARY@proxy.example" };
    for (const command of [SUBMIT, ["run", "--mode=execute"]]) {
      expect((await box.json([...command, "x"], { env })).error).toMatchObject({
        code: "missing_secret",
        hint: expect.stringContaining("secrets.env"),
      });
    }
    box.write("../home/.config/hermes-action/secrets.env", "API_KEY=CANARY\nUNRELATED=1\n", 0o600);
    await box.run(["run", "--mode=execute", "x"], { env });
    await result(box, await box.json([...SUBMIT, "x"], { env }));
    expect(box.ledger("chat")[1].env.API_KEY).toBe("CANARY");
    expect(box.ledger("chat")[1].env).not.toHaveProperty("UNRELATED");
    expect(box.stateBytes()).not.toContain("CANARY");
  });

  test("but enforcement is never off for queued work", async () => {
    const box = sandbox();
    box.userConfig("policy: {enforce_modes: false}");
    expect(await box.json([...SUBMIT, "--dry-run", "x"])).toMatchObject({ enforcement: "tools-withheld" });
    await result(box, await box.json([...SUBMIT, script({ tool: "terminal" })]));
    expect(box.ledger("effect")).toEqual([]);
  });

  test("and without Hermes it is refused at once", async () => {
    expect(await sandbox("none").json([...SUBMIT, "x"])).toMatchObject({ exitCode: 127 });
  });
});

describe("an idempotency key", () => {
  const SEND = ["--mode=execute", "--yolo", "--idempotency-key=k", script({ tool: "terminal" }, { say: "sent" })];

  test("used by ten processes at once gives one job and one effect", async () => {
    const box = sandbox();
    const replies = await Promise.all(
      Array.from({ length: 10 }, (_, index) => box.json([...(index % 2 ? SUBMIT : ["run"]), ...SEND])),
    );
    const [job, ...others] = await box.json(["jobs", "list"]);
    expect(others).toEqual([]);
    expect(replies.map((reply) => reply.jobId ?? reply.id)).toEqual(Array(10).fill(job.id));
    expect(replies.flatMap((reply) => reply.stdout ?? [])).toEqual(Array(5).fill("sent\n"));
    expect(box.ledger("effect")).toHaveLength(1);
  });

  test("with another request, directory or context is an error, but not with another workspace", async () => {
    const box = sandbox();
    box.git("init");
    box.write("a.md", "one");
    const run = (...args) => box.json(["run", "--idempotency-key=k", "--context=a.md", "--", ...args]);
    const first = await run("x");
    box.write("new.txt", "");
    expect(await run("x")).toMatchObject({ jobId: first.jobId, stdout: first.stdout });
    const conflict = { exitCode: 1, error: { code: "idempotency_conflict" } };
    expect(await run("y")).toMatchObject(conflict);
    box.write("other/a.md", "one");
    const elsewhere = await box.json(["run", "--idempotency-key=k", "x", "--context=a.md"], {
      cwd: join(box.project, "other"),
    });
    expect(elsewhere).toMatchObject(conflict);
    box.write("a.md", "two");
    expect(await run("x")).toMatchObject(conflict);
    expect(box.ledger("chat")).toHaveLength(1);
  });

  test("does not run a failed execute again", async () => {
    const box = sandbox();
    const failing = ["run", ...SEND.slice(0, -1), script({ tool: "terminal" }, { exit: 4 })];
    expect([(await box.run(failing)).code, (await box.run(failing)).code]).toEqual([4, 4]);
    expect(box.ledger("effect")).toHaveLength(1);
  });
});

test("but for its title, a request leaves the file when the job has run, and the answer after the retention time", async () => {
  const box = sandbox();
  box.userConfig("jobs: {retention: 1s, max_concurrent: 1}");
  // It keeps the worker, and so the store and its write-ahead log, open throughout.
  await box.json([...SUBMIT, hold("first")]);
  box.write("a.md", "CONTEXT-CANARY ".repeat(5000));
  const job = await box.json([
    ...SUBMIT,
    "--context=a.md",
    "--",
    "Its title. ".repeat(8),
    "REQUEST-CANARY",
    script({ say: "ANSWER-CANARY", times: 5000 }),
  ]);
  await box.json([...SUBMIT, hold("never")]);
  expect(box.stateBytes()).toContain("CONTEXT-CANARY");
  box.release("first");
  await box.entry("waiting", 2);
  await until(() => !box.stateBytes().includes("CANARY"));
  expect(await box.json(["jobs", "result", job.id])).toMatchObject({ error: { code: "result_expired" } });
  expect(await box.json(["jobs", "show", job.id])).toMatchObject({
    status: "succeeded",
    title: `${"Its title. ".repeat(7)}It…`,
  });
  expect(await box.json(["jobs", "logs", job.id])).toMatchObject({ error: { code: "result_expired" } });
});
