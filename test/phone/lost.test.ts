// What the phone hears of an action whose result never comes, from a store that is filled in this process.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "../../fixtures/dist/vitest.js";
import { Store } from "../../packages/jobs/dist/index.js";
import { actor, task } from "../../packages/jobs/test/specs.js";
import { approvalCards } from "../../packages/notify/dist/bot/approval-cards.js";
import { receipts } from "../../packages/notify/dist/receipts.js";
import { sendDue } from "../../packages/notify/dist/send-due.js";

const HOUR = 3600_000;
const UNKNOWN = expect.stringMatching(/unknown.*never repeated.*git push/s);

function setUp() {
  const { state } = sandbox("none");
  const clock = { now: Date.now() - 2 * HOUR };
  const store = new Store(state, () => clock.now);
  onTestFinished(() => store.close());
  const origin = { ...actor, requestId: "r", auditPath: join(state, "audit"), retentionMs: 24 * HOUR };
  const command = { profile: "coo", name: "terminal", tool: "terminal", args: '{"command":"git push"}', hash: "h" };
  const messages: string[] = [];
  const telegram = { send: async (text) => messages.push(text) };
  const channels = {
    bot: () => ({ telegram }),
    locale: () => ({ language: "en", timeZone: "UTC" }),
    send: (_channel, text) => telegram.send(text),
  };
  const { signal } = new AbortController();
  const senders = {
    approval: approvalCards(store, channels, signal),
    receipts: receipts(store, channels, undefined, signal),
  };
  return {
    ...{ store, origin, messages },
    add: (status) => store.actions.add({ ...command, origin, status, timing: "command", caller: { telegram: true } }),
    pass(ms) {
      clock.now += ms;
      store.sweep();
    },
    send: async (topic) => expect(await sendDue(store, "telegram", { [topic]: senders[topic] }, signal)).toEqual([]),
  };
}

test("a result is given up after an hour, and the phone is told then", async () => {
  const { messages, add, pass, send } = setUp();
  add("started");
  pass(HOUR - 1);
  await send("receipts");
  expect(messages).toEqual([]);
  pass(1);
  await send("receipts");
  expect(messages).toEqual([UNKNOWN]);
});

// A card that has met an outage waits for longer than a new message.
test.each([
  ["approval", "receipts"],
  ["receipts", "approval"],
])("a held command that is lost is told of once, if the %s row is due before the %s row", async (...topics) => {
  const { store, origin, messages, add, pass, send } = setUp();
  const { subject, ...content } = task(HOUR);
  const batch = { ...content, origin, subject: { kind: "calls", options: subject.run } };
  const { id } = store.batches.propose(batch, [add("proposed")]);
  store.notifications.add({ topic: "approval", channel: "telegram", approvalId: id, messageId: 1, dueAt: 0 });
  const holder = store.owners.enter();
  store.approvals.change(id, { holder: holder.id });
  store.approvals.approve(id, actor);
  store.approvals.release(id, { mayProceed: true, callId: "c" });
  holder.release();
  pass(HOUR);
  for (const topic of topics) await send(topic);
  expect([messages, store.notifications.open("telegram")]).toEqual([[UNKNOWN], []]);
});
