import { subscribe, unsubscribe } from "node:diagnostics_channel";
import dns from "node:dns";
import { MockTelegram } from "@hermes-action/fixtures";
import { expect, onTestFinished, test, vi } from "vitest";
import { Telegram } from "../dist/index.js";

async function setUp(host = "127.0.0.1") {
  const mock = new MockTelegram();
  onTestFinished(() => mock.stop());
  const apiRoot = (await mock.start()).replace("127.0.0.1", host);
  return { mock, telegram: new Telegram({ token: mock.token, chatId: mock.chatId, apiRoot }) };
}

test("half a character, for which Telegram refuses a whole message, is replaced", async () => {
  const { mock, telegram } = await setUp();
  const id = await telegram.send("🙂 \ud83d", { buttons: [[{ text: "any \udc80", data: "a" }]] });
  expect(mock.messages[0].text).toBe("🙂 \ufffd");
  await telegram.rewrite(id, "\udc80 🙂", []);
  expect(mock.messages[0].text).toBe("\ufffd 🙂");
});

test("a connection that takes more than half a second is not givenUp up for the next address", async () => {
  const { telegram } = await setUp("telegram.test");
  const givenUp = [];
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((_name, _options, done) =>
    setImmediate(() => {
      // Both are the mock's.
      done(null, [
        { address: "127.0.0.1", family: 4 },
        { address: "::ffff:127.0.0.1", family: 6 },
      ]);
      // Node sees its timer before it sees the connection, as if that had come from far away.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);
    }),
  );
  const note = ({ socket }) => socket.on("connectionAttemptTimeout", (address) => givenUp.push(address));
  subscribe("net.client.socket", note);
  onTestFinished(() => void [lookup.mockRestore(), unsubscribe("net.client.socket", note)]);
  await telegram.send("Hello");
  expect([lookup.mock.calls.length, givenUp]).toEqual([1, []]);
});
