import fc from "fast-check";
import { expect, test } from "vitest";
import { HINT, HINT_END, HINT_START } from "../src/content.js";
import { appendBlock, removeBlock } from "../src/edit/block.js";
import { findBlock } from "../src/edit/markers.js";
import { Conflict } from "../src/step.js";

const find = (text) => findBlock(text, HINT_START, HINT_END);
const PROSE = ["", "text", `see ${HINT_START}`, `${HINT_END} said`, `  ${HINT_START}`, "<!-- note -->"];
const FENCES = ["```", "```js", "````", "~~~", "``` "];
const textOf = (lines) =>
  fc.tuple(fc.array(lines), fc.constantFrom("\n", "\r\n")).map(([all, end]) => all.flat().join(end));

test("in any Markdown, our block is found where it was put, and comes off without a trace", () => {
  const property = fc.property(textOf(fc.constantFrom(...PROSE, ...FENCES)), (text) => {
    expect(find(text)).toBeUndefined();
    const longer = appendBlock(text, HINT);
    expect(longer.slice(...find(longer)).replaceAll("\r", "")).toBe(HINT);
    expect(removeBlock(longer, find(longer))).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("markers in closed code blocks are examples, whatever shorter or other fences stand among them", () => {
  const inside = fc.array(fc.constantFrom(HINT_START, HINT_END, "```", "~~~~", "````md", "````~"));
  const example = inside.map((lines) => ["````md", ...lines, "`````"]);
  const property = fc.property(textOf(fc.oneof(example, fc.constantFrom(...PROSE))), (text) => {
    expect(find(text)).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("markers in any order give one block from start to end, none, or a refusal", () => {
  const property = fc.property(textOf(fc.constantFrom(...PROSE, HINT_START, HINT_END, `${HINT_END} `)), (text) => {
    const markers = text.split(/ *\r?\n| +$/).filter((line) => line === HINT_START || line === HINT_END);
    if (markers.length === 0) expect(find(text)).toBeUndefined();
    else if (markers.join() !== [HINT_START, HINT_END].join()) expect(() => find(text)).toThrow(Conflict);
    else expect(text.slice(...find(text))).toMatch(new RegExp(`^${HINT_START}.*${HINT_END}$`, "s"));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("fences that never close do not hide the block, however many there are", () => {
  const text = "```js\n".repeat(100_000);
  expect(find(text + HINT)).toEqual([text.length, text.length + HINT.length]);
});
