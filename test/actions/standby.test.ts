// A Hermes that is started ahead of its job. On a managed host none of these tests has to wait for an approval to age.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { isAlive, kill, processesWith, script, until } from "../../fixtures/dist/vitest.js";
import { createBridge } from "../../packages/core/dist/index.js";
import { call, mail, PAY, REAL, setUp, statuses } from "./set-up.js";

const slow = { tags: ["slow"] };
const pids = (news) => news.map(({ pid }) => pid);
const serversOf = (office) => processesWith(office.entry.args.join(" "));

/** An approval of these calls, and the Hermes that waits with it. */
async function waiting(steps, { config = "", request = {}, managed = true } = {}) {
  const all = await setUp(config);
  if (managed) all.box.markManaged();
  const { approvalId, jobId } = await all.execute(steps, request);
  return { ...all, approvalId, jobId, pid: await all.box.standby("commit") };
}

/** An approval from another directory. The command line is a later build than the library, and would replace its worker. */
async function askElsewhere(box) {
  const bridge = await createBridge({ cwd: box.home, env: box.env });
  onTestFinished(() => bridge.close());
  return bridge.run({ prompt: script(mail("ann")), mode: "execute" });
}

describe("a commit", () => {
  test("is made by the Hermes that waited with its approval, which knew nothing of it, and then all leaves", async () => {
    const { box, office, approve, approvalId, pid } = await waiting([mail("ann"), PAY], { managed: false });
    if (existsSync("/proc/self")) {
      const given = ["cmdline", "environ"].map((name) => readFileSync(`/proc/${pid}/${name}`, "utf8")).join();
      expect(given).toContain("await-commit");
      for (const word of [approvalId, "HERMES_ACTION_JOB", "send_message", '"ann"']) expect(given).not.toContain(word);
    }
    expect([serversOf(office).length > 0, office.calls()]).toEqual([true, []]);
    expect(statuses(await approve(approvalId))).toEqual(["done", "done"]);
    expect([pids(box.standbys("used")), office.ledger().length]).toEqual([[pid], 2]);
    await until(() => box.workers().length + serversOf(office).length === 0 && !isAlive(pid));
  });

  test("goes to the server that the config names at the yes", async () => {
    const { box, office, approve, approvalId, pid } = await waiting([mail("ann")]);
    const moved = box.addMcpServer("moved");
    box.configureHermes(["mcp_servers"], { office: moved.entry });
    expect(statuses(await approve(approvalId))).toEqual(["done"]);
    expect([office.calls().length, moved.ledger().length, isAlive(pid)]).toEqual([0, 1, false]);
  });

  const dies = ({ office }) => serversOf(office).forEach(kill);
  const faults = {
    "it is killed": ({ pid }) => kill(pid),
    "it is suspended": ({ pid }) => process.kill(pid, "SIGSTOP") && suspendChildren(pid),
    "its server hangs": ({ office }) => serversOf(office).map((server) => process.kill(server, "SIGSTOP")),
    "its server's tools have changed": ({ office }) => office.addArgument("cc"),
    "the profile's .env has changed": ({ box }) => box.write(join(box.hermesHome, ".env"), "A=1\n"),
    "Hermes is upgraded": ({ box }) => appendFileSync(join(box.root, "bin", "hermes"), "# newer\n"),
    "the worker is killed": ({ box }) => box.workers().forEach(kill),
  };
  /** The stand-in's plugin runs in a process of its own. */
  const suspendChildren = (pid) => {
    const [, marker] = /HERMES_ACTION_RUN=([\w-]+)/.exec(readFileSync(`/proc/${pid}/environ`, "utf8"));
    for (const one of processesWith(marker)) if (one !== pid) process.kill(one, "SIGSTOP");
  };
  const startsAnew = (fault) => async () => {
    const scene = await waiting([PAY]);
    const { box, office, approve, approvalId, pid } = scene;
    const servers = serversOf(office);
    fault(scene);
    expect(statuses(await approve(approvalId))).toEqual(["done"]);
    expect(office.calls().length).toBe(1);
    expect(pids(box.standbys("used"))).not.toContain(pid);
    await until(() => ![pid, ...servers].some(isAlive));
  };
  test("starts anew, and costs no action, if the waiting one's server has died", startsAnew(dies));
  for (const [name, fault] of Object.entries(faults))
    if (existsSync("/proc/self") || !name.includes("suspended")) test(`the same if ${name}`, slow, startsAnew(fault));

  test("starts anew if a secret for its environment has changed", slow, async () => {
    const { box, execute, approve } = await setUp("runtime: {pass_env: [WORD]}");
    const secret = (word) => box.write(join(box.home, ".config/hermes-action/secrets.env"), `WORD=${word}\n`, 0o600);
    secret("old");
    box.markManaged();
    const { approvalId } = await execute([mail("ann")]);
    const pid = await box.standby("commit");
    secret("new");
    expect(statuses(await approve(approvalId))).toEqual(["done"]);
    expect(pids(box.standbys("used"))).not.toContain(pid);
  });

  test("runs a command where it was asked for", slow, async () => {
    const config = "gates: [{name: shell, tools: [terminal], action: approve}]";
    const { box, approve, approvalId, pid } = await waiting([{ shell: "touch made" }], { config });
    expect([statuses(await approve(approvalId)), pids(box.standbys("used"))]).toEqual([["done"], [pid]]);
    expect(existsSync(join(box.project, "made"))).toBe(true);
  });

  const endings = {
    "its server dies": [({ office }) => serversOf(office).forEach(kill), "failed"],
    "it is killed": [({ pid }) => kill(pid), "failed"],
    "the worker is killed": [({ box }) => box.workers().forEach(kill), "interrupted"],
    "it is cancelled": [({ bridge, job }) => bridge.jobs.cancel(job.id), "cancelled"],
    "its time is up while the worker is suspended": [
      async ({ box, pid }) => {
        const [worker] = box.workers();
        process.kill(worker, "SIGSTOP");
        await until(() => !isAlive(pid));
        process.kill(worker, "SIGCONT");
      },
      "timed_out",
    ],
  };
  for (const [name, [end, status]] of Object.entries(endings))
    test(`that has waited sends once, and stops, if ${name}`, name === "it is cancelled" ? {} : slow, async () => {
      const request = status === "timed_out" ? { timeoutSeconds: REAL ? 20 : 5 } : {};
      const scene = await waiting([PAY, mail("bob")], { config: "runtime: {kill_grace_seconds: 0.2}", request });
      const { box, bridge, office, approvalId, pid } = scene;
      office.on("create_payment", "wait-after");
      const { job } = await bridge.approvals.approve(approvalId);
      const server = await office.waiting();
      await end({ ...scene, job });
      const ended = await bridge.jobs.wait(job.id);
      expect([ended.status, statuses(ended)]).toEqual([status, ["unknown", "skipped"]]);
      expect([pids(box.standbys("used")), office.calls().length]).toEqual([[pid], 1]);
      await until(() => !isAlive(pid) && !isAlive(server.pid));
    });
});

describe("what waits", () => {
  test.for([
    ["a no", ({ bridge, approvalId }) => bridge.approvals.reject(approvalId)],
    ["a pause", ({ box }) => box.run(["pause"])],
    ["an uninstall", ({ box }) => box.run(["uninstall", "hermes", "--yes"])],
    [
      "a newer release has asked for the queue",
      ({ box }) => box.write(join(box.state, "worker.retire"), readFileSync(join(box.state, "worker.json"))),
    ],
    ["a limit of 0", ({ box }) => box.userConfig("jobs: {max_standby: 0}")],
  ])("leaves after %s, and so does the worker", slow, async ([, end]) => {
    const scene = await waiting([PAY]);
    const { box, office, pid } = scene;
    await end(scene);
    await until(() => box.workers().length + serversOf(office).length === 0 && !isAlive(pid));
    expect([box.standbys("started").length, office.calls()]).toEqual([1, []]);
  });

  // The stand-in's servers cannot ask.
  test.runIf(REAL)("lends its servers no model", async () => {
    const { box, model, office, execute } = await setUp();
    await execute([PAY]);
    const before = model.requests.length;
    office.askForModel();
    await box.standby("commit");
    expect(await until(() => office.modelAnswers()[0])).toHaveProperty("error");
    expect(model.requests.length).toBe(before);
  });

  test("frees its servers for each other run, and is started three times at most", slow, async () => {
    const config = "servers: {office: {reads: [search]}}";
    const { box, office, execute } = await waiting([PAY], { config, managed: false });
    let pid: number;
    await office.observe(() => until(() => !isAlive(pid)));
    for (const nth of [1, 2, 3]) {
      pid = await box.standby("commit", nth);
      await execute([call("search", { query: "invoice" })]);
      expect([isAlive(pid), office.calls().length]).toEqual([false, nth]);
    }
    await until(() => box.workers().length === 0);
    expect(box.standbys("started").length).toBe(3);
  });

  test("frees a server that another approval's commit has to start", slow, async () => {
    const { box, office, approve, approvalId } = await waiting([PAY], { config: "jobs: {max_standby: 1}" });
    await askElsewhere(box);
    const held = [await box.standby("commit", 2), ...serversOf(office)];
    let alive: number[] | undefined;
    await office.observe(async () => {
      alive ??= held.filter(isAlive);
      return true;
    });
    expect([statuses(await approve(approvalId)), alive]).toEqual([["done"], []]);
  });

  test("is not started with the command of a project that has lost its trust", slow, async () => {
    const { box, bridge } = await setUp();
    const config = `runtime: {command: ${join(box.root, "bin", "hermes")}}\n`;
    box.write(".hermes-action.yaml", config);
    await box.run(["trust", "--yes"]);
    box.markManaged();
    const { approvalId } = await box.json(["run", "--mode", "execute", script(PAY)]);
    const pid = await box.standby("commit");
    box.write(".hermes-action.yaml", `${config}policy: {allow_yolo: true}\n`);
    await expect(bridge.approvals.approve(approvalId)).rejects.toThrow(/trust/);
    kill(pid);
    await until(() => box.workers().length === 0 || box.standbys("started").length > 1);
    expect(box.standbys("started").length).toBe(1);
  });

  test("is kept only for the latest, up to the limit", slow, async () => {
    const { box, approve, approvalId, pid } = await waiting([PAY], { config: "jobs: {max_standby: 1}" });
    const later = await askElsewhere(box);
    const next = await box.standby("commit", 2);
    expect(isAlive(pid)).toBe(false);
    expect([statuses(await approve(later.approvalId)), statuses(await approve(approvalId))]).toEqual([
      ["done"],
      ["done"],
    ]);
    expect(pids(box.standbys("used"))[0]).toBe(next);
  });
});

describe("on a managed host", () => {
  const TOOLS = `presets: {default: {toolsets: [office, terminal, file]}}
policy: {read_only_toolsets: [office]}
servers: {office: {reads: [search, list]}}`;
  const SEARCH = call("search", { query: "invoice" });

  async function host() {
    const all = await setUp(TOOLS);
    const { box, bridge, model } = all;
    const manifest = { version: 1, profiles: { default: {} }, budget: { monthly_usd: 100 } };
    box.write(join(box.home, ".config/hermes-action/host.yaml"), JSON.stringify(manifest));
    expect(await box.json(["host", "apply", "--yes"])).toMatchObject({ ok: true });
    const queue = async (mode, ...steps) => {
      const job = await bridge.jobs.wait((await bridge.jobs.submit({ prompt: script(...steps), mode })).id);
      const { tools, system } = (model?.turns ?? box.ledger("chat")).at(-1);
      return { ...job, tools: tools.toSorted(), system };
    };
    return { ...all, queue };
  }

  test.for(["plan", "request-approval"])(
    "a second %s runs in a Hermes that waited, with the same tools and no more",
    async (mode) => {
      const { box, office, queue } = await host();
      const steps = [SEARCH, PAY, { shell: "touch made" }, { say: "Looked." }];
      const cold = await queue(mode, ...steps);
      const pid = await box.standby("chat");
      const warm = await queue(mode, ...steps);
      const facts = (job) => [
        job.status,
        job.tools,
        job.system,
        job.answer.trim(),
        job.enforcement,
        job.receipts?.map(({ tool, status }) => [tool, status]),
      ];
      expect(facts(warm)).toEqual(facts(cold));
      expect(pids(box.standbys("used"))).toEqual([pid]);
      expect(office.calls().map(({ tool }) => tool)).toEqual(["search", "search"]);
      expect([existsSync(join(box.project, "made")), isAlive(pid)]).toEqual([false, false]);
    },
  );
});
