import { join } from "node:path";
import { parseEnvFile } from "@hermes-action/base";
import { sandbox } from "@hermes-action/fixtures/vitest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import {
  fitsEnvFile,
  hasInsideMarker,
  parseHermesConfig,
  profileHolding,
  valueAt,
  withValue,
  withVariable,
} from "../dist/home/index.js";

const parse = (text) => parseHermesConfig(text, "c.yaml");
const edit = (text, keys, value) => withValue(parse(text), keys, value, "c.yaml");

test.each([
  ["", "a.b", "off", 'a:\n  b: "off"\n'],
  ["# only", "a", 1, "# only\n\na: 1\n"],
  ["{}\n", "a", 1, "a: 1\n"],
  ["\ufeffa: 1", "a", 2, "a: 2\n"],
  ["a: 1 # why\n\n# end\n", "b", "12:30", 'a: 1 # why\nb: "12:30"\n\n# end\n'],
  ["a:\nz: 1\n", "a.b", 1, "a:\n  b: 1\nz: 1\n"],
  ["# why\na: 1\n", "a", undefined, "# why\n"],
  ["# why\ra: 1\rb: 1\r", "a", 2, "# why\na: 2\nb: 1\n"],
  ["a: old\n", "a.b", 1, "a:\n  b: 1\n"],
  ["a: {x: 1.0}\n", "a.b", ["y"], 'a: {x: 1.0, b: ["y"]}\n'],
  ["a: {b: 1, x: 1.0}\n", "a.b", undefined, "a: {x: 1.0}\n"],
  ["a:\n- x # one\n# two\n- y\nz: 1\n", "a", ["w"], "# one\n# two\na:\n  - w\nz: 1\n"],
  ["a: |\n  # text\nz: 1\n", "a", 1, "a: 1\nz: 1\n"],
  ["a:\n  b:\n    c: 1\n# next\nz: 1\n", "a.b.c", undefined, "# next\nz: 1\n"],
  ["a: 1\na: 2\n", "a", 3, "a: 1\na: 3\n"],
  ["t:\n  a: &id001\n  - web\n  b: *id001\n", "t.a", ["x"], "t:\n  a:\n    - x\n  b:\n    - web\n"],
  ["d: &d {x: 1}\na: {<<: *d}\n", "a.x", 2, "d: &d {x: 1}\na: {<<: *d, x: 2}\n"],
  ["d: &d {x: 1}\na: {<<: *d}\n", "d.x", 2, "d: &d {x: 2}\na: {<<: {x: 1}}\n"],
  ["a: 1 # why\r\nb: 1\r\n", "a", 2, "a: 2 # why\r\nb: 1\r\n"],
])("%j with %s set to %j", (text, key, value, expected) => {
  expect(edit(text, key.split("."), value).text).toBe(expected);
});

// To PyYAML, several of these are something else than to this parser, or than in YAML 1.2.
test.each([
  "yes",
  "Off",
  "y",
  "010",
  "09",
  "0o10",
  "1:30",
  "1e3",
  "1_000",
  "12345678901234567890",
  "2030-1-1",
  "~",
  "'010'",
  '"\\u0085"',
  "!!str 1",
])("another key's %s is written back as it was typed", (typed) => {
  expect(edit(`a: 1\nb: ${typed}\nc: [${typed}]\n`, ["a"], 2).text).toBe(`a: 2\nb: ${typed}\nc: [${typed}]\n`);
});

test("a key that cannot be removed alone is refused, with its line", () => {
  expect(() => edit("x: 1\na: 1\na: 2\n", ["a"], undefined)).toThrow(/^c.yaml:\d: "a" cannot be changed alone/);
});

test("any value can be set in any config, whatever its style, and its comments stay", () => {
  const key = fc.constantFrom("a", "b", "c", "n");
  const leaf = fc.oneof(
    fc.string({ unit: fc.constantFrom(..."ab #:-\n'\"{あ") }),
    fc.integer(),
    fc.boolean(),
    fc.constantFrom("off", "=", "1:30"),
  );
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc.array(tie("tree"), { maxLength: 3 }),
      fc.dictionary(key, tie("tree"), { noNullPrototype: true }),
    ),
  }));
  const quoted = { defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN", doubleQuotedAsJSON: true };
  const style = fc.record({
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom("any", "flow"),
  });
  const property = fc.property(
    fc.dictionary(key, tree),
    style,
    fc.array(key, { minLength: 1, maxLength: 3 }),
    tree,
    (config, options, keys, value) => {
      const text = `# first\n${stringify({ ...config, keep: 1 }, { ...options, ...(options.collectionStyle === "flow" && quoted), version: "1.1" })}# last\n`;
      const result = edit(text, keys, value);
      expect(valueAt(parse(result.text).value, keys)).toEqual(value);
      const removed = edit(result.text, keys, undefined);
      expect([valueAt(removed.value, keys), removed.value.keep]).toEqual([undefined, 1]);
      expect(removed.text).toMatch(/^# first\n.*# last\n$/s);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a variable is changed where it stands, and read back as it was given", () => {
  const theirs = 'A="one\nB=inside"\r\n# B=comment\r\n';
  const value = fc.string({ unit: fc.constantFrom(..."a #'\"\\$=あ") }).filter(fitsEnvFile);
  const property = fc.property(value, (given) => {
    const text = withVariable(`${theirs}export B = old # x\r\nB=again\r\nC=3`, "B", given);
    expect(parseEnvFile(text).get("B")).toEqual({ value: given, line: 4 });
    expect(withVariable(text, "B", undefined)).toBe(`${theirs}C=3`);
  });
  fc.assert(property, { seed: 7 });
});

test.each([
  ["export HERMES_ACTION_INSIDE='1'\n", true],
  ["# HERMES_ACTION_INSIDE=1\n", false],
  ["HERMES_ACTION_INSIDE=1\nHERMES_ACTION_INSIDE=\n", false],
  ["HERMES_ACTION_INSIDE=1\n\0", false],
])("whether the .env %j marks its profile as inside Hermes: %s", (text, expected) => {
  const box = sandbox("none");
  box.write(".env", text);
  expect(hasInsideMarker(box.project)).toBe(expected);
});

test("a secret is found in any profile's .env or config, even one that is not valid", () => {
  const box = sandbox("none");
  box.write(join(box.hermesHome, ".env"), "A=111:one\n");
  box.write(join(box.hermesHome, "profiles/pm/config.yaml"), "token: [222:two\n");
  const holders = ["111:one", "222:two", "333:three"].map((secret) => profileHolding(secret, box.env));
  expect(holders).toEqual(["default", "pm", undefined]);
});
