// Hermes' own cron and chat, on a profile that is behind gates.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "../../packages/jobs/dist/index.js";
import { call, GATES, mail, PAY, REAL, setUp, statuses } from "./set-up.js";

const behindGates = (config = GATES) => setUp(config, { hook: true });

test("ten mails of one turn are one approval, which outlives later messages and sessions", async () => {
  const { box, bridge, pending, approve, recipients, toldToModel } = await behindGates();
  await box.hermesTurn(Array.from({ length: 10 }, (_, index) => mail(`n${index + 1}`))).finished;
  expect(toldToModel()).toContain("NOT made yet");
  const { id, actions, askedBy } = await pending();
  expect([actions.length, askedBy]).toEqual([10, expect.stringContaining("default")]);
  await box.hermesTurn([{ say: "Another matter." }]).finished;
  expect(statuses(await approve(id, { only: [1, 3] }))).toEqual(["done", "done"]);
  expect([recipients(), (await bridge.approvals.list()).length]).toEqual([["n1", "n3"], 1]);
});

test.skipIf(REAL)("a cron job is named, and what was rejected is not asked again in its session", async () => {
  const { box, bridge, pending, toldToModel } = await behindGates();
  const turn = () => box.hermesTurn([PAY], { session: "cron_a1b2c3_20260101_120000" }).finished;
  box.write("../home/.hermes/cron/jobs.json", JSON.stringify({ jobs: [{ id: "a1b2c3", name: "Pay\nthe rent" }] }));
  await turn();
  const { id, askedBy, title } = await pending();
  expect([askedBy, title]).toEqual([expect.stringContaining("a1b2c3"), "Cron job: Pay the rent"]);
  await bridge.approvals.reject(id, { reason: "Paid last week" });
  await turn();
  expect([toldToModel(), (await bridge.approvals.list()).length]).toEqual([
    expect.stringContaining("Paid last week"),
    1,
  ]);
});

test("what a gate allows gets a receipt and is sent once; what no gate names is left alone", async () => {
  const { box, bridge, office } = await behindGates('gates: [{name: free, tools: ["*payment*"], action: allow}]');
  office.on("create_payment", "die");
  await box.hermesTurn([call("get_or_create_label"), PAY, PAY]).finished;
  expect(office.calls().map(({ tool }) => tool)).toEqual(["get_or_create_label", "create_payment"]);
  expect(await bridge.actions.list()).toMatchObject([
    { status: "skipped" },
    { status: "unknown", allowedBy: "gate:free" },
  ]);
});

test("in another session, an allowed call that equals a lost one needs a yes, and then passes again", async () => {
  const { box, office, pending, approve, shown } = await behindGates(
    'gates: [{name: free, tools: ["*payment*"], action: allow}]',
  );
  office.on("create_payment", "die");
  await box.hermesTurn([PAY]).finished;
  await box.hermesTurn([PAY, call("create_payment", { amount: 6 })]).finished;
  expect(office.calls().map(({ args }) => args.amount)).toEqual([5, 6]);
  const { id } = await pending();
  expect(await shown(id)).toMatch(/repeat/i);
  await approve(id);
  await box.hermesTurn([PAY]).finished;
  expect(office.calls().map(({ args }) => args.amount)).toEqual([5, 6, 5, 5]);
});

/** Asks the gate as the plugin would, each call in a session of its own. */
async function gateOnly(config = "") {
  const { box } = await setUp(`gates: [{name: free, tools: ["*"], action: allow}]\n${config}`);
  const tell = async (input) =>
    (await box.run(["gate", "--profile", "default"], { input: JSON.stringify(input) })).stdout === "{}\n";
  return {
    box,
    passes: (tool_name, id) => tell({ tool_name, session_id: id, extra: { hermes_action: { callId: id } } }),
    report: (callId) => tell({ hook_event_name: "hermes_action_result", callId, status: "done", result: "Paid." }),
  };
}

test("an allowed call needs a yes while its equal awaits a result, unless it is a command or that was checked", async () => {
  const { box, passes } = await gateOnly("gate_wait: 0");
  expect([await passes(PAY.tool, "a"), await passes(PAY.tool, "b")]).toEqual([true, false]);
  expect([await passes("terminal", "c"), await passes("terminal", "d")]).toEqual([true, true]);
  const store = new Store(box.state);
  const lost = store.actions.move(store.actions.ofCall("a").id, "unknown");
  store.actions.note(lost.id, { found: "did_not_happen" }, lost);
  store.close();
  expect(await passes(PAY.tool, "e")).toBe(true);
});

test("equal allowed calls that merely overlap cost no tap", async () => {
  const { box, passes, report } = await gateOnly();
  await passes(PAY.tool, "a");
  const others = Promise.all([passes(PAY.tool, "b"), passes(PAY.tool, "c")]);
  // Nothing tells that they wait, but by the end of two further calls they have asked.
  for (const id of ["d", "e"]) await passes("terminal", id);
  await report("a");
  expect(await others).toEqual([true, true]);
  expect(await box.json(["approvals", "list"])).toEqual([]);
});

test("a result that comes after its action's content was erased is not kept", async () => {
  const { box, passes, report } = await gateOnly();
  await passes(PAY.tool, "a");
  const store = new Store(box.state);
  onTestFinished(() => store.close());
  store.actions.move(store.actions.ofCall("a").id, "unknown", { eraseAt: 1 });
  store.actions.sweep();
  await report("a");
  const { status, result } = store.actions.ofCall("a");
  expect([status, result]).toEqual(["done", undefined]);
});

test("a yes that comes after Hermes has stopped waiting for its hook makes the command once", async () => {
  const { box, pending, approve } = await behindGates();
  // The hold must end before Hermes' own limit, although gate_wait is four minutes.
  box.configureHermes(["plugins", "hook_callback_timeout"], 5.2);
  await box.hermesTurn([{ shell: "echo once >> pushed" }]).finished;
  await approve((await pending()).id);
  expect(readFileSync(join(box.project, "pushed"), "utf8")).toBe("once\n");
});

test.skipIf(REAL)("a deny gate holds in a back end that loads no hook by itself", async () => {
  const { box, office, toldToModel } = await behindGates();
  await box.hermesTurn([call("create_refund")], { tui: true }).finished;
  expect([office.calls(), toldToModel()]).toEqual([[], expect.stringContaining("never allows")]);
});
