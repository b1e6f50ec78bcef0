import fc from "fast-check";
import { expect, test } from "vitest";
import { parseHookInput } from "../src/hook/input.js";

const call = (input) => parseHookInput(`{"tool_name":"mcp_x_send","tool_input":${input}}`).call;
const awkward = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom('"', "\\", "12345678901234567", "$1", "-", "e") }),
  fc.constantFrom("__proto__", "constructor", "toJSON", "1", "01"),
);
const input = fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 })), { maxKeys: 4 });

test("the approver is shown the arguments that came, and their order and layout make no other call", () => {
  const property = fc.property(input, (args) => {
    const json = JSON.stringify(args);
    expect(JSON.parse(call(json).json)).toEqual(JSON.parse(json));
    const reordered = JSON.stringify(Object.fromEntries(Object.entries(args).reverse()), null, 3);
    expect(call(reordered).json).toBe(call(json).json);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("calls that differ by one in a number of any length, or in its type, are different calls", () => {
  const property = fc.property(fc.bigInt(-(10n ** 30n), 10n ** 30n), awkward, (id, text) => {
    const calls = [id, id + 1n, `"${id}"`].map((json) => call(`{"a":${JSON.stringify(text)},"id":${json}}`).json);
    expect(new Set(calls).size).toBe(3);
    expect(call(`{"id":${id}}`).values.get("id")).toBe(String(id));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("damaged input is refused, unless it is still JSON with a tool's name", () => {
  const whole = '{"tool_name":"terminal","tool_input":{"id":12345678901234567890,"a":["x\\"y"]},"cwd":"/"}';
  const splice = fc.constantFrom("", '"', "\\", "-", "e", ",", "[", "}", "null", "12345678901234567");
  const property = fc.property(fc.nat(whole.length), fc.nat(12), splice, (at, cut, added) => {
    const text = whole.slice(0, at) + added + whole.slice(at + cut);
    let tool: unknown;
    try {
      ({ tool } = parseHookInput(text).call);
    } catch (error) {
      expect(error.code).toBe("invalid_request");
      return;
    }
    expect(tool).toBe(JSON.parse(text).tool_name);
  });
  fc.assert(property, { seed: 1, numRuns: 2000, examples: [[13, 10, "12345678901234567"]] });
});

test("an argument with millions of escapes is read", () => {
  expect(call(JSON.stringify({ text: "\n".repeat(4_000_000) })).values.get("text")).toHaveLength(4_000_000);
});
