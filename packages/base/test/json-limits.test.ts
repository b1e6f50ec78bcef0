import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonExcess, MAX_NESTING, MAX_VALUES, outlineOf, parseJsonObject } from "../src/index.js";

const awkward = fc.string({ unit: fc.constantFrom("[", "]", "{", "}", ",", '"', "\\", "/", "*", "\n", "語") });
const value = fc.oneof(fc.jsonValue({ maxDepth: 3 }), awkward, fc.array(awkward), fc.dictionary(awkward, awkward));
const depthOf = (data) => (data && typeof data === "object" ? 1 + Math.max(0, ...Object.values(data).map(depthOf)) : 0);
const wrap = (json, levels) => "[".repeat(levels) + json + "]".repeat(levels);

test("the limit falls exactly at its depth, whatever strings and comments hold", () => {
  const comment = fc.constantFrom("", '// "[[{\n', '/* "[[\n{ */', "/**/", '// "\r');
  const property = fc.property(value, comment, (data, before) => {
    const room = MAX_NESTING - depthOf(data);
    expect(jsonExcess(before + wrap(JSON.stringify(data), room))).toBeUndefined();
    expect(jsonExcess(before + wrap(JSON.stringify(data), room + 1))?.reason).toMatch(/100 levels/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("an outline keeps every field that is no list or object", () => {
  const property = fc.property(fc.dictionary(awkward, value), (data) => {
    const fields = Object.entries(JSON.parse(JSON.stringify(data)));
    const flat = fields.map(([name, field]) => [name, typeof field === "object" ? null : field]);
    expect(Object.entries(JSON.parse(outlineOf(JSON.stringify(data))))).toEqual(flat);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("any text is read or turned down", () => {
  const property = fc.property(awkward, (text) => {
    expect(jsonExcess(text)).toBeUndefined();
    expect(() => parseJsonObject(outlineOf(text))).not.toThrow();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the number of values is limited too", () => {
  expect(jsonExcess(`[${"0,".repeat(MAX_VALUES - 1)}0]`)).toBeUndefined();
  expect(jsonExcess(`[${"0,".repeat(MAX_VALUES)}0]`)?.reason).toBe("has more than 1000000 values");
});
