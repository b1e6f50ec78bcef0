import { LONG_TEXT } from "@hermes-action/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringOf } from "../src/json.js";
import { parseMessage } from "../src/message.js";
import { BoundedText } from "../src/process/capture.js";
import { StreamedAnswer } from "../src/streamed-answer.js";

function parse(json, { limit = 1 << 24, ...options } = {}) {
  const source = new BoundedText(limit);
  source.push(Buffer.from(json));
  return parseMessage(source, options);
}

const spelling = fc.constantFrom("x", "語", "🙂", "\\\\", '\\"', "\\n", "\\u8a9e", "\\ud83d\\ude42", "u", "{");
const longString = fc.array(spelling, { minLength: 1, maxLength: 12 }).map((words) => {
  const unit = words.join("");
  return unit.repeat(1 + LONG_TEXT / Buffer.byteLength(unit));
});

test("a message with long strings reads as JSON.parse reads it", () => {
  const property = fc.property(longString, longString, (first, second) => {
    const json = `{"a": "${first}", "short": "\\\\", "n": [1], "b":"${second}"}`;
    const [{ a, b, ...rest }, expected] = [parse(json), JSON.parse(json)];
    expect([stringOf(a) === expected.a, stringOf(b) === expected.b]).toEqual([true, true]);
    expect(rest).toEqual({ short: "\\", n: [1] });
    expect([...a.pieces()].every((piece) => piece.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("wherever a long string is cut, whole characters from its start remain", () => {
  const property = fc.property(longString, fc.nat(30), (string, shift) => {
    const json = `{"id": 1, "text": "${string}${string}"}`;
    const { id, text } = parse(json, { limit: LONG_TEXT + 100 + shift });
    const kept = stringOf(text);
    expect([id, kept.isWellFormed(), JSON.parse(json).text.startsWith(kept)]).toEqual([1, true, true]);
    expect(kept.length).toBeGreaterThan(LONG_TEXT / 6);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each(["\\x", "\\u12", "\t"])("a long string with %j in it is no JSON", (fault) => {
  const filler = "z".repeat(LONG_TEXT);
  expect(parse(`{"text": "${filler}${fault}${filler}"}`)).toBeUndefined();
});

test("a secret is masked all through a long answer, which gets its line end", () => {
  const secret = "a-key-of-the-server";
  const { text } = parse(`data: {"text": "${`${secret}.`.repeat(LONG_TEXT / 4)}"}`, { skip: 5, secret });
  const kept = new StreamedAnswer(() => {}).takeWhole(text, false);
  expect([kept.text === `${"[key].".repeat(LONG_TEXT / 4)}\n`, kept.truncated]).toEqual([true, false]);
});
