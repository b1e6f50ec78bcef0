import fc from "fast-check";
import { expect, test } from "vitest";
import { exceededLimit, MAX_NESTING, MAX_VALUES, parseJsonObject } from "../src/index.js";

const depthOf = (data) => (data && typeof data === "object" ? 1 + Math.max(0, ...Object.values(data).map(depthOf)) : 0);
const wrap = (data, levels) => (levels === 0 ? data : [wrap(data, levels - 1)]);

test("the limit falls exactly at its depth", () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 3 }), (data) => {
    const room = MAX_NESTING - depthOf(data);
    expect(exceededLimit(wrap(data, room))).toBeUndefined();
    expect(exceededLimit(wrap(data, room + 1))).toMatch(/100 levels/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the number of values is limited too", () => {
  expect(exceededLimit(Array(MAX_VALUES).fill(0))).toBeUndefined();
  expect(exceededLimit(Array(MAX_VALUES + 1).fill(0))).toBe("has more than 1000000 values");
});

test("only a JSON object within the limits is read as one", () => {
  const texts = ['{"a":1}', "[]", "null", "{", "", `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`];
  expect(texts.map(parseJsonObject).filter((value) => value !== undefined)).toEqual([{ a: 1 }]);
});
