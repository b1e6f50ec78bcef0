import { expect, onTestFinished, test, vi } from "vitest";
import { Standby } from "../dist/process/standby.js";

/** A shell that is ready once its server, which stands for an MCP server, holds this much memory. */
async function waitingWith(mebibytes) {
  const server = `globalThis.held = Buffer.alloc(${mebibytes} * 2 ** 20, 1);
    console.log("\\nHERMES_ACTION_READY");
    setInterval(() => {}, 1000);`;
  const start = {
    program: "/bin/sh",
    args: ["-c", '"$0" -e "$1" & wait', process.execPath, server],
    cwd: "/",
    env: {},
  };
  let standby: Standby;
  onTestFinished(() => standby.drop());
  await new Promise<void>((ready) => {
    standby = new Standby(start, ready);
  });
  return standby;
}

test("a standby is too old after ten minutes of the clock, whichever way that was set", async () => {
  const standby = await waitingWith(1);
  const now = Date.now();
  onTestFinished(() => void vi.useRealTimers());
  const isOldAfter = (minutes) => vi.setSystemTime(now + minutes * 60_000) && standby.isTooOld();
  expect([9, 11, -11].map(isOldAfter)).toEqual([false, true, true]);
  expect(standby.isTooLarge()).toBe(false);
});

test("the memory of its servers counts towards its limit", { tags: ["slow"] }, async () => {
  expect((await waitingWith(1030)).isTooLarge()).toBe(true);
});
