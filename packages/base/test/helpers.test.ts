import { once } from "node:events";
import { expect, test } from "vitest";
import { backoffMs, canonicalJson, isLoopbackHost, parseEnvFile, sleep, withTimeout } from "../src/index.js";

test("canonical JSON sorts keys at every level, and keeps the order of lists", () => {
  expect(canonicalJson({ b: [{ z: 1, Z: 2 }, 0], a: null })).toBe('{"a":null,"b":[{"Z":2,"z":1},0]}');
  expect(canonicalJson(JSON.parse('{"b":1,"__proto__":2}'))).toBe('{"__proto__":2,"b":1}');
});

test("only loopback addresses and localhost count as loopback", () => {
  const local = ["localhost", "127.0.0.1", "127.255.0.9", "::1", "[::1]"];
  const other = ["127.0.0.1.example.com", "127.999.0.1", "localhost.example.com", "0.0.0.0", "::", "128.0.0.1", ""];
  expect([...local, ...other].filter(isLoopbackHost)).toEqual(local);
});

test("a .env file is read with its comments, quotes and line numbers", () => {
  const text = " # note\r\nexport A = one # why\r\nB=a#b\nC= # empty\nD='x # y'\nE=\"1\n2\\n\"\nF=old\nF=new";
  expect(Object.fromEntries(parseEnvFile(text))).toEqual({
    A: { value: "one", line: 2 },
    B: { value: "a#b", line: 3 },
    C: { value: "", line: 4 },
    D: { value: "x # y", line: 5 },
    E: { value: "1\n2\n", line: 6 },
    F: { value: "new", line: 9 },
  });
});

test("the back-off doubles up to its limit", () => {
  expect([0, 1, 2, 3, 5000].map((attempt) => backoffMs(attempt, 100, 500))).toEqual([100, 200, 400, 500, 500]);
});

test("work is aborted by its timeout, and by its parent", async () => {
  const parent = new AbortController();
  expect(await withTimeout(1, (signal) => once(signal, "abort").then(() => "late"), parent.signal)).toBe("late");
  const work = withTimeout(3_600_000, (signal) => sleep(3_600_000, signal).then(() => signal.reason), parent.signal);
  parent.abort("stopped");
  expect(await work).toBe("stopped");
});
