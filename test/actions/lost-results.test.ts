// An action that passes is `started` until Hermes reports its result. Whatever comes between, it does not stay so.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { MockTelegram, processesWith, script, until } from "../../fixtures/dist/vitest.js";
import { hasEnded, identify } from "../../packages/runtime/dist/process/orphans.js";
import { call, GATES, REAL, setUp } from "./set-up.js";

const label = (name) => call("get_or_create_label", { name });
const CONFIG = `${GATES}  - {name: labels, tools: ["*label"], action: allow}\n`;

async function withPhone() {
  const telegram = new MockTelegram();
  const { chatId, token } = telegram;
  const bot = `telegram: {token_env: BOT, chat_id: ${chatId}, approvers: [${chatId}], api_root: "${await telegram.start()}/"}\n`;
  onTestFinished(() => telegram.stop());
  const world = await setUp(bot + CONFIG, { hook: true });
  const { box, bridge } = world;
  box.write("../home/.config/hermes-action/secrets.env", `BOT=${token}\n`, 0o600);
  return {
    ...{ ...world, telegram },
    ledger: async () => (await bridge.actions.list()).reverse().map(({ status }) => status),
    told: () => until(() => telegram.messages.find(({ text }) => /unknown/i.test(text))),
  };
}

function onStore(box, sql) {
  const db = new DatabaseSync(join(box.state, "store.db"), { timeout: 10_000 });
  db.exec(sql);
  db.close();
}

/** No receipt can be stored until the function that this returns is called. An action can still start. */
async function refuseReceipts({ box, ledger }) {
  await ledger();
  onStore(box, "CREATE TRIGGER no_room BEFORE UPDATE ON actions BEGIN SELECT RAISE(FAIL, 'disk is full'); END");
  return () => onStore(box, "DROP TRIGGER no_room");
}

test("the phone is told as soon as a Hermes has died during an allowed action", async () => {
  const { box, office, ledger, told } = await withPhone();
  office.on("get_or_create_label", "wait-after", 2);
  const turn = box.hermesTurn([label("first"), label("second")]);
  await office.waiting();
  turn.child.kill("SIGKILL");
  expect((await told()).text).toContain("never repeated");
  expect(await ledger()).toEqual(["done", "unknown"]);
});

test("if its gate has died with it, the next command sees to that; the gate's death alone changes nothing", async () => {
  const { box, office, ledger, told } = await withPhone();
  office.on("get_or_create_label", "wait-after");
  const turn = box.hermesTurn([label("first")]);
  await office.waiting();
  const gates = () => processesWith(box.root).filter((pid) => processesWith("--lines").includes(pid));
  expect(gates()).toHaveLength(1);
  process.kill(gates()[0], "SIGKILL");
  await until(() => gates().length === 0);
  expect(await box.json(["actions", "list"])).toMatchObject([{ status: "started" }]);
  turn.child.kill("SIGKILL");
  await until(async () => (await ledger()).includes("unknown"));
  expect((await told()).text).toContain("never repeated");
});

test.skipIf(REAL)("a session that goes on after a restart of the machine does not repeat its lost call", async () => {
  const { box, office, ledger, told } = await withPhone();
  office.on("get_or_create_label", "wait-after");
  const turn = box.hermesTurn([label("lost")], { session: "chat" });
  await office.waiting();
  onStore(box, "UPDATE actions SET caller = json_set(caller, '$.process.initStartedAt', 'another')");
  turn.child.kill("SIGKILL");
  await turn.finished;
  // A second call would otherwise wait too.
  office.on("get_or_create_label", "error", 2);
  await box.hermesTurn([label("lost")], { session: "chat" }).finished;
  expect([await ledger(), office.calls().length]).toEqual([["unknown", "skipped"], 1]);
  await told();
});

test("a read that needed a yes gets its result", async () => {
  const gates = "gates: [{name: files, tools: [read_file], action: approve}]";
  const { box, bridge, pending } = await setUp(gates, { hook: true });
  const turn = box.hermesTurn([{ tool: "read_file", args: { path: box.write("notes.txt", "Hello") } }]);
  await bridge.approvals.approve((await pending()).id);
  await turn.finished;
  expect(await bridge.actions.list()).toMatchObject([{ status: "done" }]);
});

const NO_THREADS = `
import threading, types
from . import link, reports
class Refused(threading.Thread):
    def start(self):
        raise RuntimeError("can't start new thread")
link.threading = reports.threading = types.SimpleNamespace(Thread=Refused, Lock=threading.Lock)
`;

test("a call stays blocked when the machine has no thread left for its report", async () => {
  const { box, office, toldToModel } = await setUp(CONFIG, { hook: true });
  appendFileSync(join(box.hermesHome, "plugins/hermes-action/__init__.py"), NO_THREADS);
  await box.hermesTurn([call("create_refund")]).finished;
  expect([office.calls(), toldToModel()]).toEqual([[], expect.stringContaining("failed or did not answer")]);
});

test("a call whose hook prints more than its decision is not made, as its receipt says", async () => {
  const { box, bridge, office } = await setUp(CONFIG, { hook: true });
  const entry = await box.json(["gate", "--print-hook", "--profile", "default"]);
  const command = `/bin/sh -c 'echo Welcome; exec "$@"' sh ${entry.command}`;
  box.configureHermes(["hooks", "pre_tool_call"], [{ command, timeout: entry.timeout }]);
  await box.hermesTurn([label("first")]).finished;
  expect([await bridge.actions.list(), office.calls()]).toMatchObject([[{ status: "failed" }], []]);
});

describe.each([
  ["its own session", (box, steps) => box.hermesTurn(steps).finished],
  ["a run of ours", (box, steps) => box.start(["run", "--mode", "execute", script(...steps)]).finished],
])("in %s, while results cannot be stored", (_, play) => {
  test("one is kept until it can", async () => {
    const world = await withPhone();
    const { box, ledger, telegram, toldToModel } = world;
    const mend = await refuseReceipts(world);
    const finished = play(box, [label("first"), { waitFor: "go" }]);
    await until(toldToModel);
    expect(await ledger()).toEqual(["started"]);
    mend();
    await until(async () => (await ledger()).includes("done"));
    box.release("go");
    await finished;
    expect([await ledger(), telegram.messages]).toEqual([["done"], []]);
  });

  test("a call that was lost is not made again", async () => {
    const world = await withPhone();
    const { box, office, ledger, told, toldToModel } = world;
    const mend = await refuseReceipts(world);
    office.on("get_or_create_label", "die");
    const finished = play(box, [label("lost"), label("lost"), { waitFor: "go" }]);
    await until(() => toldToModel().includes("could not be recorded yet"));
    mend();
    box.release("go");
    await finished;
    await told();
    expect([await ledger(), office.calls().length]).toEqual([["unknown"], 1]);
  });
});

test("a process that is out of sight, as from a container, is not taken for dead", () => {
  const self = identify(process.pid);
  const gone = { ...self, startedAt: "earlier" };
  expect([self, gone, { ...gone, initStartedAt: "another" }].map(hasEnded)).toEqual([false, true, false]);
});
