import { setImmediate } from "node:timers/promises";
import { isAlive } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { runLimited } from "../dist/index.js";

test("a command that has ended in time while we stood still has not timed out", async () => {
  // From here timers come before the news of an exit, as they do after a suspension.
  await setImmediate();
  const until = performance.now() + 150;
  const onStart = ({ root }) => {
    while (performance.now() < until || (root && isAlive(root.pid)));
  };
  const command = { program: "/bin/sh", args: ["-c", "exit 0"], cwd: "/", env: {}, graceMs: 100, tailBytes: 1 };
  expect(await runLimited({ ...command, timeoutMs: 100, onStart })).toMatchObject({ code: 0, timedOut: false });
});
