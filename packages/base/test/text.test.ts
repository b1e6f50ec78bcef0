import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { clipToBytes, nearest, parseDuration, shellQuote, terminalSafe, visible } from "../src/index.js";

test("visible spells out whatever can hide or reorder text", () => {
  expect(visible("a\x1b[2K\rb\u202ec\u200bd\u{e0041}\x9b\n\t語")).toBe(
    "a\\u{1b}[2K\\rb\\u{202e}c\\u{200b}d\\u{e0041}\\u{9b}\n\t語",
  );
});

test("terminalSafe disarms commands and leaves emoji and CRLF", () => {
  expect(terminalSafe("👩‍💻\r\n\x1b]52;c;x\x07\rover")).toBe("👩‍💻\r\n\\u{1b}]52;c;x\\u{7}\\rover");
});

test.each([
  [0, ""],
  [3, "a"],
  [4, "a語"],
  [7, "a語"],
  [8, "a語😀"],
])("clipToBytes at %i never splits a character", (limit, expected) => {
  expect(clipToBytes("a語😀", limit)).toBe(expected);
});

test.each([
  ["90", 90],
  ["90s", 90],
  ["1m", 60],
  ["1.5h", 5400],
  ["7d", 604_800],
  ["10ms", undefined],
  ["-1", undefined],
  ["1e3", undefined],
  ["", undefined],
])("parseDuration(%j) is %s", (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds);
});

test("nearest finds typos and other spellings, and no far-fetched name", () => {
  const names = ["toolsets", "dryRun", "timeout_seconds"];
  expect(["toolset", "dry_run", "timeout", "banana"].map((name) => nearest(name, names))).toEqual([
    ...names,
    undefined,
  ]);
});

test.each(["plain", "two words", "it's $(id) `id` *", ""])("a shell reads shellQuote(%j) back as one word", (word) => {
  expect(execFileSync("/bin/sh", ["-c", `printf '[%s]' ${shellQuote(word)}`]).toString()).toBe(`[${word}]`);
});
