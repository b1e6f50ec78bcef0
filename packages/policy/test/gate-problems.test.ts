import { expect, test } from "vitest";
import { gateProblems } from "../src/tools/index.js";

const taking = (...names) => ({ type: "object", properties: Object.fromEntries(names.map((name) => [name, {}])) });
const of = (server, tool, schema) => ({ name: `mcp__${server}__${tool}`, server, tool, schema });
const TERMINAL = { name: "terminal", schema: taking("command") };
const LIVE = new Map([
  ["coo", [TERMINAL, of("gmail", "send_email", taking("to")), of("gmail", "read_email", taking("id"))]],
  ["finance", [TERMINAL, of("stripe", "write", { type: "object" })]],
]);
const problems = (...gates) =>
  gateProblems(
    gates.map((gate, index) => ({ name: `g${index}`, tools: ["*"], action: "approve", ...gate })),
    LIVE,
  ).map(({ gate, problem }) => `${gate}: ${problem}`);

test.each([
  [{ server: "gmial" }, 'no live server is named "gmial" (there are: "gmail", "stripe")'],
  [{ server: "stripe", profiles: ["coo"] }, 'no live server is named "stripe" (there are: "gmail")'],
  [{ server: "gmail", tools: ["send"] }, 'no tool of the server "gmail" matches "send"'],
  [{ tools: ["shell"] }, 'no tool matches "shell"'],
  [{ tools: ["terminal"], input: { cmd: "rm" } }, 'no tool that it matches has the argument "cmd"'],
  [{ server: "gmail", input: { to: ".", id: "." } }, 'no tool that it matches has all of the arguments "to", "id"'],
])("%j can decide nothing", (gate, problem) => {
  expect(problems(gate)).toEqual([`g0: ${problem}`]);
});

test.each([
  ["one profile has its server", { server: "stripe" }],
  ["one of its globs matches", { server: "gmail", tools: ["draft*", "send*"] }],
  ["one of its tools has the argument", { server: "gmail", input: { to: "@" } }],
  ["the schema leaves the arguments open", { server: "stripe", input: { path: "refund" } }],
  ["its profile was not inspected", { server: "slack", profiles: ["news"] }],
])("a gate is sound if %s", (_, gate) => {
  expect(problems(gate)).toEqual([]);
});

test("a gate is shadowed when earlier ones together take all its calls", () => {
  const shadowed = (gate, by) => [
    `${gate}: it never decides, since every call that it matches is taken first by ${by}`,
  ];
  const rm = { tools: ["terminal"], input: { command: "rm" } };
  expect(problems({ tools: ["*send*"] }, { tools: ["*read*"] }, { server: "gmail" })).toEqual(
    shadowed("g2", '"g0", "g1"'),
  );
  expect(problems({ tools: ["terminal"] }, rm)).toEqual(shadowed("g1", '"g0"'));
  expect(problems(rm, rm)).toEqual(shadowed("g1", '"g0"'));
  expect(problems({ within: ["/a", "/b"] }, { within: ["/a"] })).toEqual(shadowed("g1", '"g0"'));
});

test.each([[{ input: { command: "rm" } }], [{ within: ["/a"] }], [{ profiles: ["coo"] }]])(
  "an earlier gate narrowed by %j leaves calls to a later one",
  (narrow) => {
    expect(problems({ tools: ["terminal"], ...narrow }, { tools: ["terminal"] })).toEqual([]);
  },
);
