// In Hermes' own sessions the plugin keeps the gate running, in place of starting the hook for each call.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI, processesWith, sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { Client } from "../../packages/core/dist/internal.js";
import { Store } from "../../packages/jobs/dist/index.js";
import { call, GATES, mail, REAL, setUp } from "./set-up.js";

const label = (name) => call("get_or_create_label", { name });
const labels = (action) => `${GATES}  - {name: labels, tools: ["*label"], action: ${action}}\n`;

/** The hook's entry leads to a script that notes each start, runs `fault` if it is to stay, and is then the real gate. */
async function behindGates(fault = "", { version = "0.18.2", hookFault = "" } = {}) {
  const world = await setUp(labels("allow"), { hook: true, version });
  const { box, bridge, office } = world;
  const log = box.write("../starts", "");
  const install = () =>
    box.write(
      "../installed.cjs",
      `const stays = process.argv.includes("--lines");
      require("fs").appendFileSync(${JSON.stringify(log)}, stays ? "kept " : "hook ");
      if (stays) { ${fault} } else { ${hookFault} }
      require(${JSON.stringify(CLI)});`,
    );
  const entry = await box.json(["gate", "--print-hook", "--profile", "default"]);
  const command = entry.command.replace(CLI, install());
  box.configureHermes(["hooks", "pre_tool_call"], [{ ...entry, command }]);
  const actions = async () => (await bridge.actions.list()).reverse();
  return {
    ...{ ...world, command, install },
    starts: () => readFileSync(log, "utf8").trim().split(" "),
    made: () => office.calls().map(({ args }) => args.name),
    ledger: async () => (await actions()).map(({ status, code }) => code ?? status),
    /** Plays the calls in one turn, and does each function's work once the calls before it have ended. */
    async play(...steps) {
      const turn = box.hermesTurn(steps.map((step, at) => (step instanceof Function ? { waitFor: `go-${at}` } : step)));
      for (const [at, step] of steps.entries()) {
        if (!(step instanceof Function)) continue;
        const before = steps.slice(0, at).filter(({ tool }) => tool).length;
        await until(async () => (await actions()).filter(({ status }) => status !== "started").length === before);
        await step();
        box.release(`go-${at}`);
      }
      await turn.finished;
    },
  };
}

test("one process judges a turn, and each change applies to the very next call", async () => {
  const { box, bridge, play, starts, made, ledger, pending } = await behindGates();
  await play(
    label("allowed"),
    () => box.userConfig(labels("deny ")),
    label("denied"),
    () => box.userConfig(labels("allow")),
    () => bridge.pause(),
    label("paused"),
    () => bridge.resume(),
    label("resumed"),
    mail("ann"),
  );
  expect([made(), await ledger()]).toEqual([
    ["allowed", "resumed"],
    ["done", "denied", "paused", "done", "proposed"],
  ]);
  expect([(await pending()).actions.length, starts()]).toEqual([1, ["kept"]]);
  await until(() => processesWith(`${box.root}/installed.cjs`).length === 0);
});

test("after an upgrade the old process judges nothing, and no file of the plugin's chooses the new one", async () => {
  const { box, play, install, starts, made, ledger } = await behindGates();
  const upgrade = () => {
    box.write(join(box.hermesHome, "plugins/hermes-action/link.json"), '{"command": ["/usr/bin/yes", "{}"]}');
    install();
  };
  await play(label("before"), upgrade, label("after"), call("create_refund"));
  expect([made(), await ledger(), starts()]).toEqual([
    ["before", "after"],
    ["done", "done", "denied"],
    ["kept", "hook", "kept"],
  ]);
});

async function expectHookToJudge(fault) {
  const { box, play, starts, made, ledger } = await behindGates(fault);
  await play(call("create_refund"));
  expect([made(), await ledger(), starts()]).toEqual([[], ["denied"], expect.arrayContaining(["hook"])]);
  await until(() => processesWith(`${box.root}/installed.cjs`).length === 0);
}

test.each([
  ["does not start", "process.exit(1);"],
  ["is of a release without --lines", 'process.argv.push("--unknown");'],
  ["says yes to anything", 'return process.stdin.on("data", () => console.log(\'{"pass": true}\'));'],
])("the hook itself judges, once, if the kept gate %s", (_, fault) => expectHookToJudge(fault));

const HANGS = "return setInterval(() => {}, 1000);";

test("so it does if that hangs", { tags: "slow" }, () => expectHookToJudge(HANGS));

test.skipIf(REAL)(
  "a hold ends within Hermes' limit, also after the wait for such a gate",
  { tags: "slow" },
  async () => {
    const startsSlowly = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);";
    const { box, play, ledger, toldToModel } = await behindGates(HANGS, { version: "0.21.5", hookFault: startsSlowly });
    box.configureHermes(["plugins", "hook_callback_timeout"], 9);
    await play({ shell: "echo >> pushed" });
    expect(toldToModel()).not.toContain("The hook timed out");
    expect(await ledger()).toEqual(["proposed"]);
  },
);

test.each([
  ["dies", 'process.kill(process.pid, "SIGKILL")'],
  ["gives no decision", 'write("{}\\n")'],
])("a call is blocked, and not judged again, if the kept gate has judged it and %s", async (_, fault) => {
  const { play, starts, made, ledger, toldToModel } = await behindGates(`
    const write = process.stdout.write.bind(process.stdout);
    process.stdout.write = (line) => (line.includes("actionId") ? ${fault} : write(line));`);
  await play(label("lost"));
  expect([made(), await ledger(), starts()]).toEqual([[], ["failed"], expect.not.arrayContaining(["hook"])]);
  expect(toldToModel()).toContain("failed or did not answer");
});

const SESSIONS = `
import json, os, sys, threading
from hermes_action.kept_gate import KeptGates
gates = KeptGates()
def ask(command):
    call = {"tool_name": "terminal", "tool_input": {"command": command}, "extra": {"hermes_action": {"directory": "/"}}}
    print(command, gates.ask(sys.argv[1], json.dumps(call))["pass"], flush=True)
for line in sys.stdin:
    name, is_variable, value = line.strip().partition("=")
    if is_variable:
        os.environ[name] = value
    elif name == "restart":
        os.execv("/bin/cat", ["cat"])
    elif name == "fork":
        if not os.fork():
            ask("pwd")
            os._exit(0)
    else:
        threading.Thread(target=ask, args=[name]).start()
`;

/** A gateway that takes a line for each command to ask about, and for each thing that happens to it. */
function gatewayOf({ box, command }) {
  const python = execFileSync("python3", ["-c", "import sys; print(sys.executable, end='')"], { encoding: "utf8" });
  const gateway = box.spawn(python, ["-B", "-c", SESSIONS, command], {
    env: { PYTHONPATH: `${dirname(CLI)}/templates` },
  });
  return {
    send: (...lines) => gateway.child.stdin.write(`${lines.join("\n")}\n`),
    printed: (text) => until(() => gateway.stdout.endsWith(`${text}\n`)),
  };
}

test.skipIf(REAL)("a held call keeps no other session waiting, and a gate that waits holds no lock", async () => {
  const { box, bridge, command, starts, pending } = await behindGates();
  const { send, printed } = gatewayOf({ box, command });
  send("pushed");
  const { id } = await pending();
  send("HERMES_SESSION_ID=other", "ls");
  await printed("ls True");
  await bridge.approvals.approve(id);
  await printed("pushed True");
  expect(starts()).toEqual(["kept", "kept"]);
  // Such a lock would put a migration off.
  const store = new Store(box.state);
  await until(() => !store.owners.anyAlive());
  store.close();

  // The hook would be started with this, and take the call for one of a job that has ended.
  send("HERMES_ACTION_JOB=over", "ls");
  await printed("ls False");
});

test.skipIf(REAL)("a fork asks a gate of its own, and a restart in the same process ends a hold", async () => {
  const { box, command, starts, ledger, pending, approve } = await behindGates();
  box.configureHermes(["plugins", "hook_callback_timeout"], 300);
  const { send, printed } = gatewayOf({ box, command });
  send("ls");
  await printed("ls True");
  // On a shared line, one could take the other's answer.
  send("fork");
  await printed("pwd True");
  send("true pushed");
  const { id } = await pending();
  expect(starts()).toEqual(["kept", "kept"]);

  send("restart");
  await until(() => processesWith(`${box.root}/installed.cjs`).length === 0);
  await approve(id);
  expect(await ledger()).toEqual(["done"]);
});

test.runIf(REAL)("one process judges a cron job in a gateway, and leaves with it", async () => {
  const { box, bridge, starts, made, ledger, pending, recipients } = await behindGates();
  const hermes = (...args) => box.spawn(join(box.root, "bin", "hermes"), args, { input: "" });
  const pushed = join(box.project, "pushed");
  const steps = [label("first"), call("create_refund"), { shell: `echo once >> ${pushed}` }, mail("ann")];
  await hermes("cron", "create", "every 2h", script(...steps)).finished;
  const path = join(box.hermesHome, "cron", "jobs.json");
  const [job] = JSON.parse(readFileSync(path, "utf8")).jobs;
  box.write(path, JSON.stringify({ jobs: [{ ...job, next_run_at: new Date().toISOString() }] }));
  const gateway = hermes("gateway", "run");

  const held = await pending();
  expect(existsSync(pushed)).toBe(false);
  await bridge.approvals.approve(held.id);
  await pending();
  expect([made(), readFileSync(pushed, "utf8"), recipients().filter(Boolean)]).toEqual([["first"], "once\n", []]);
  expect([await ledger(), starts()]).toEqual([["done", "denied", "done", "proposed"], ["kept"]]);
  gateway.child.kill("SIGKILL");
  await until(() => processesWith(`${box.root}/installed.cjs`).length === 0);
});

test.skipIf(REAL)("a kept gate leaves when it is idle", async () => {
  const box = sandbox("none");
  const hasty = "const set = setTimeout; setTimeout = (work, ms) => set(work, ms === 60_000 ? 1 : ms);";
  const gate = box.spawn(process.execPath, ["-r", box.write("hasty.cjs", hasty), CLI, "gate", "--lines"]);
  expect(await gate.finished).toMatchObject({ code: 0, stdout: "" });
});

test("it stays while a result is owed, and so sees Hermes die during a long call", async () => {
  const { box, office } = await behindGates(`
    const [write, set] = [process.stdout.write.bind(process.stdout), setTimeout];
    let isOwed = false;
    process.stdout.write = (line) => ((isOwed ||= line.includes("actionId")), write(line));
    setTimeout = (work, ms, ...rest) => (isOwed && ms === 60_000 ? process.exit() : set(work, ms, ...rest));`);
  office.on("get_or_create_label", "wait-after");
  const turn = box.hermesTurn([label("long")]);
  await office.waiting();
  turn.child.kill("SIGKILL");
  await until(() => processesWith(`${box.root}/installed.cjs`).length === 0);
  // A command would see to it itself.
  const store = new Store(box.state);
  onTestFinished(() => store.close());
  expect(store.actions.search({ limit: 2 })).toMatchObject([{ status: "unknown" }]);
});

test.skipIf(REAL)("a call whose job is found dead while it is judged is refused, and leaves nothing open", async () => {
  const { box, bridge, startTask } = await setUp(GATES);
  const { id } = await startTask([{ waitFor: "never" }]);
  const { env } = await box.entry("chat");
  const store = new Store(box.state);
  const place = { cwd: box.project, env: { ...box.env, HERMES_ACTION_JOB: env.HERMES_ACTION_JOB }, store };
  const gate = new Client({ role: "hermes", via: "gate" }, place);
  onTestFinished(() => gate.close().then(() => store.close()));
  // That is asked for after the job has been looked up, and before the call is recorded.
  vi.spyOn(store.actions, "fingerprint").mockImplementationOnce(() => store.jobs.end(id, { status: "interrupted" }).id);

  const hookInput = JSON.stringify({ tool_name: "mcp__office__send_message", tool_input: { to: "ann" } });
  const { block } = await gate.call("gate.intercept", { profile: "default", hookInput });
  expect((await bridge.jobs.get(id)).status).toBe("interrupted");
  expect([block, await bridge.actions.list()]).toEqual([expect.stringContaining("ended"), []]);
});
