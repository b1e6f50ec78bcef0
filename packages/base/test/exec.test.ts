import { existsSync } from "node:fs";
import { join } from "node:path";
import { until } from "@hermes-action/fixtures";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { exec } from "../src/index.js";

const OPTIONS = { cwd: "/", env: { PATH: "/usr/bin:/bin" }, timeoutMs: 20_000 };
const shell = (script, options) => exec("/bin/sh", ["-c", script], { ...OPTIONS, ...options });

test("a program gets its input and only the given environment", async () => {
  const result = await shell('cat; echo "$PATH$HOME" >&2; exit 3', { input: "顧客" });
  expect(result).toEqual({ code: 3, stdout: "顧客", stderr: "/usr/bin:/bin\n", timedOut: false, truncated: false });
});

test("without input, stdin is empty", async () => {
  expect(await shell("cat")).toMatchObject({ code: 0, stdout: "" });
});

test("of long output only the end is kept", async () => {
  const result = await shell("head -c 5000000 /dev/zero; printf end", { maxBytes: 4 });
  expect(result).toMatchObject({ code: 0, stdout: "\0end", truncated: true });
});

test.each([
  ["/no/such/program", [], /ENOENT/],
  ["/bin/sh", ["a\0b"], /null bytes/],
])("%s that cannot start gives the reason", async (program, args, reason) => {
  expect(await exec(program, args, OPTIONS)).toMatchObject({ code: -1, stderr: expect.stringMatching(reason) });
});

test("a timeout kills the program", async () => {
  expect(await shell("exec sleep 100", { timeoutMs: 50 })).toMatchObject({ code: -1, timedOut: true });
});

test("a child that holds the pipes does not hold up the result", async () => {
  const { code, stdout } = await shell("sleep 100 & echo $!");
  process.kill(Number.parseInt(stdout, 10));
  expect(code).toBe(0);
});

test("an abort waits until the program has cleaned up", async () => {
  const cwd = sandbox("none").project;
  const abort = new AbortController();
  const script = "trap 'echo cleaned; exit 7' TERM; : > ready; while :; do sleep 0.02; done";
  const result = shell(script, { cwd, signal: abort.signal });
  await until(() => existsSync(join(cwd, "ready")));
  abort.abort();
  expect(await result).toMatchObject({ code: 7, stdout: "cleaned\n", timedOut: false });
});
