/** @module-tag slow */
import { expect, test } from "vitest";
import { isAlive, kill, script, until } from "../../fixtures/dist/vitest.js";
import { acts, chatWith, goOn, modes, runToRest, says, states, withPipeline } from "./set-up.js";

test("answers are handed to the steps that need them, branches run side by side, and only the final answers stay", async () => {
  const box = withPipeline([
    { name: "brief", preset: "pm", mode: "draft", prompt: says("BRIEF-TEXT") },
    { name: "左", preset: "dev", prompt: says("LEFT", { waitFor: "go" }), timeout_seconds: "5m" },
    { name: "right", prompt: says("RIGHT", { waitFor: "go" }), needs: ["brief"] },
    { name: "join", prompt: says("答え"), needs: ["左", "right"] },
  ]);
  const id = (await box.run(["pipeline", "run", "p", "-"], { input: "\ufeffTHE-INPUT 入力\r\n" })).stdout.trim();
  await box.entry("waiting", 2);
  const drawing = (await box.run(["pipeline", "show", id.slice(0, 8)])).stdout;
  expect(drawing).toMatch(
    /\nbrief +succeeded +pm +draft .*\n├─ 左 +running +dev .*\n└─ right +running .*\n {3}└─ join \(also needs 左\) +pending/,
  );
  box.release("go");

  const run = await goOn(box, { id });
  expect(run).toMatchObject({ status: "succeeded", answers: [{ step: "join", text: "答え\n" }] });
  const [first, , , last] = box.ledger("chat");
  expect(first.flags.model).toBe("pm-model");
  expect(box.ledger("chat").every(({ prompt }) => prompt.includes("\nTHE-INPUT 入力\r\n"))).toBe(true);
  expect(last.prompt).toMatch(/name="answer of step 左">\nLEFT\n.*name="answer of step right">\nRIGHT\n/s);
  expect(last.prompt).not.toContain("BRIEF-TEXT");

  const events = (await box.json(["audit", "--id", id])).reverse();
  expect(events.filter(({ jobId }) => !jobId).map(({ phase, outcome }) => [phase, outcome])).toEqual([
    ["submitted", undefined],
    ["completed", "succeeded"],
  ]);
  const completed = events.filter(({ jobId, phase }) => jobId && phase === "completed");
  expect(Object.fromEntries(completed.map(({ step, jobId }) => [step, jobId]))).toEqual(
    Object.fromEntries(run.steps.map(({ name, jobId }) => [name, jobId])),
  );
  expect(JSON.stringify(events)).not.toMatch(/THE-INPUT|BRIEF-TEXT/);
  // Of the input, only the start stays, in each step's title.
  expect((await box.json(["jobs", "list"]))[0].title).toBe("p / join: THE-INPUT 入力");
  await until(() => !/(?<!p \/ \S+: )THE-INPUT/.test(box.stateBytes()));
});

test("a failure skips what depends on the step and nothing else, and so does a step without an answer", async () => {
  const box = withPipeline([
    { name: "bad", prompt: script({ exit: 3 }) },
    { name: "child", prompt: "Go." },
    { name: "grandchild", prompt: "Go." },
    { name: "mute", prompt: says(""), needs: [] },
    { name: "other", prompt: says("FINE"), needs: [] },
  ]);
  const { code, stdout, stderr } = await box.run(["pipeline", "run", "p", "--wait"]);
  expect([code, stdout]).toEqual([1, "FINE\n"]);
  expect(stderr).toMatch(
    /bad: For what Hermes said: hermes-action jobs result \w{8}\nmute: Hermes gave up or gave no answer/,
  );
  expect((await box.json(["pipeline", "list", "--status", "failed"])).map(states)).toEqual([
    "failed: bad=failed child=skipped grandchild=skipped mute=failed other=succeeded",
  ]);
  expect(box.ledger("chat")).toHaveLength(3);
});

test("after the worker's death the run goes on, and neither a finished nor an interrupted step is repeated", async () => {
  const box = withPipeline(
    [
      { name: "done", prompt: says("KEPT") },
      { name: "cut", prompt: says("never", { waitFor: "never" }) },
      { name: "lost", prompt: "Go." },
      { name: "waits", prompt: says("LATER"), needs: ["done"] },
      { name: "last", prompt: says("END"), needs: ["waits", "done"] },
    ],
    { jobs: { max_concurrent: 1 } },
  );
  const run = await box.json(["pipeline", "run", "p"]);
  await box.entry("waiting");
  for (const pid of box.workers()) kill(pid);
  // The run keeps the steps and presets that it was started with.
  box.userConfig("");
  expect(states(await goOn(box, run))).toBe(
    "failed: done=succeeded cut=interrupted lost=skipped waits=succeeded last=succeeded",
  );
  expect(box.ledger("chat")).toHaveLength(4);
  expect(box.ledger("chat")[3].prompt).toContain("\nKEPT\n");
});

test("a hand-off above the context budget fails its step by name, and Hermes gets no part of it", async () => {
  const steps = [
    { name: "long", prompt: script({ say: "x", times: 2000 }) },
    { name: "next", prompt: "Go." },
  ];
  const box = withPipeline(steps, { runtime: { max_context_bytes: 1000 } });
  const run = await runToRest(box);
  expect(states(run)).toBe("failed: long=succeeded next=failed");
  expect(run.steps[1].error).toMatchObject({
    code: "context_too_large",
    message: expect.stringMatching(/"answer of step long" the context has 2001 bytes/),
  });
  expect(box.ledger("chat")).toHaveLength(1);
  expect(await box.json(["audit"])).toContainEqual(
    expect.objectContaining({ phase: "denied", outcome: "context_too_large", runId: run.id, step: "next" }),
  );
});

test("a routed step goes to the preset that was named, to nobody, or fails; never outside its list", async () => {
  const box = withPipeline([
    { name: "decide", prompt: "Decide." },
    { name: "act", route: ["pm", "dev"], prompt: says("ACTED") },
    { name: "other", route: ["default"], needs: ["decide"], prompt: "Go." },
  ]);
  const answered = (text) => runToRest(box, [says(text)]);
  const routed = await answered("Not pm.\n**Route:** dev");
  expect(routed).toMatchObject({ status: "succeeded", steps: [{}, { presetName: "dev" }, { status: "skipped" }] });
  const [decide, act] = box.ledger("chat");
  expect([decide.prompt.includes("NAME is one of: pm, dev, default."), act.flags.model]).toEqual([true, "dev-model"]);

  const [idle, astray] = await Promise.all([answered("Route: none"), answered("Route: trusted")]);
  expect([states(idle), idle.answers]).toEqual([
    "succeeded: decide=succeeded act=skipped other=skipped",
    [{ step: "decide", text: "Route: none\n" }],
  ]);
  expect(astray).toMatchObject({ status: "failed", steps: [{}, { error: { code: "route_failed" } }, {}] });
  expect(box.ledger("chat")).toHaveLength(4);
});

test("a step that needs alternative routes runs after the one that was taken, and may be routed by it", async () => {
  const box = withPipeline([
    { name: "decide", prompt: says("Route: pm") },
    { name: "plan", route: ["pm"], prompt: says("PLANNED\nRoute: default") },
    { name: "code", route: ["dev"], needs: ["decide"], prompt: "Go." },
    { name: "test", prompt: "Go." },
    { name: "report", route: ["default"], needs: ["plan", "test"], prompt: "Go." },
    { name: "ship", needs: ["decide", "test"], prompt: "Go." },
  ]);
  expect(states(await runToRest(box))).toBe(
    "succeeded: decide=succeeded plan=succeeded code=skipped test=skipped report=succeeded ship=skipped",
  );
  const [, plan, report] = box.ledger("chat");
  expect([plan.prompt, report.prompt]).toEqual([
    expect.stringContaining("NAME is one of: default."),
    expect.stringContaining("PLANNED"),
  ]);
});

test("--mode caps every step and raises none, and a key starts one run", async () => {
  const box = withPipeline([
    { name: "a", mode: "plan", prompt: "Go." },
    { name: "b", mode: "execute", preset: "trusted", approval: "gates", check: "exit 1", prompt: "Go." },
  ]);
  const args = ["--mode", "draft", "--idempotency-key", "k", "some", "words"];
  const runs = await Promise.all([runToRest(box, args), runToRest(box, args)]);
  expect(runs.map(({ id, status }) => [id, status])).toEqual(Array(2).fill([runs[0].id, "succeeded"]));
  expect(runs.filter(({ repeated }) => repeated)).toHaveLength(1);
  expect(modes(box)).toEqual(["plan", "draft"]);
  expect(box.ledger("chat")[0].prompt).toContain('name="input">\nsome words\n');
  expect((await runToRest(box, [...args, "more"])).error.code).toBe("idempotency_conflict");
});

test("cancel stops the running step, withdraws the pending actions and starts nothing more", async () => {
  const box = withPipeline([
    { name: "ask", mode: "execute", prompt: acts() },
    { name: "busy", prompt: says("never", { waitFor: "never" }), needs: [] },
    { name: "later", prompt: "Go." },
  ]);
  const { id } = await box.json(["pipeline", "run", "p"]);
  const { pid } = await box.entry("waiting");
  const approvalId = await until(async () => (await box.json(["pipeline", "show", id])).steps[0].approvalId);
  expect(states(await box.json(["pipeline", "cancel", id]))).toBe(
    "cancelled: ask=cancelled busy=cancelled later=skipped",
  );
  expect(isAlive(pid)).toBe(false);
  expect((await box.json(["approvals", "show", approvalId])).status).toBe("rejected");
  expect((await box.run(["pipeline", "show", id, "--wait"])).code).toBe(130);
});

test("a step for whose approval there is no room waits, and goes on when there is", async () => {
  const step = (name) => ({ name, mode: "execute", prompt: `${name}-step ${acts()}`, needs: [] });
  const box = withPipeline([step("a"), step("b")], { approvals: { max_pending: 1 } });
  const { id } = await box.json(["pipeline", "run", "p"]);
  const [a, b] = (await goOn(box, { id })).steps;
  expect(b).toMatchObject({ status: "pending", warnings: [expect.stringContaining("approvals.max_pending")] });
  await box.run(["approvals", "reject", a.approvalId]);
  await chatWith(box, "b-step");
});

test("what a later step would be refused for is refused before the first one starts", async () => {
  const later = (step) => ({
    steps: [
      { name: "a", prompt: "Go." },
      { name: "b", prompt: "Go.", ...step },
    ],
  });
  const pipelines = {
    homeless: later({ workdir: "~/no-such" }),
    banned: later({ route: ["pm", "dev"] }),
    fine: later({}),
  };
  const box = withPipeline([], {
    pipelines,
    policy: { banned_providers: ["dev-model"] },
    runtime: { max_context_bytes: 9 },
  });
  const refusals = [
    ["homeless"],
    ["banned"],
    ["fine", "ten bytes!"],
    ["fin"],
    ["fine", "--mode", "x"],
    ["fine", "-"],
  ].map(async (args) => (await box.json(["pipeline", "run", ...args])).error);
  expect(await Promise.all(refusals)).toMatchObject([
    {
      code: "invalid_config",
      message: expect.stringMatching(/step "b" .* works in .*no-such, which is not a directory/),
    },
    { code: "banned_provider" },
    { code: "context_too_large" },
    { code: "unknown_pipeline", hint: 'Did you mean "fine"?' },
    { code: "invalid_request", message: expect.stringContaining("--mode must be one of") },
    { code: "invalid_request", message: expect.stringContaining("input on stdin is empty") },
  ]);
  expect([await box.json(["pipeline", "list", "--runs"]), box.ledger("chat")]).toEqual([[], []]);
  expect((await box.json(["pipeline", "list"])).map(({ name }) => name)).toEqual(Object.keys(pipelines));
});
