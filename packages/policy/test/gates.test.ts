import { expect, test } from "vitest";
import { decidingGate, toolsetsFor, verdictOf } from "../src/index.js";

const GATES = [
  { name: "refunds", server: "stripe", tools: ["*refund*"], action: "deny" },
  { name: "read-mail", server: "work-mail", tools: ["search*", "create-draft"], action: "allow" },
  { name: "mail", server: "work-mail", tools: ["*"], action: "approve" },
  { name: "spelt", tools: ["mcp_x_post", "mcp__x__dm"], action: "approve" },
  {
    name: "merge",
    tools: ["terminal"],
    input: { command: "gh\\s+pr\\s+merge" },
    action: "approve-each",
    profiles: ["dev"],
  },
];
const decide = (tool, values = {}, profile = "dev") =>
  decidingGate(GATES, { profile, tool, values: new Map(Object.entries(values)) })?.name;

test.each([
  ["stripe", "createRefund", "refunds"],
  ["stripe", "list_charges", undefined],
  ["work_mail", "search_threads", "read-mail"],
  ["work_mail", "create_draft", "read-mail"],
  ["work_mail", "research_and_send", "mail"],
  ["work-mail", "send", "mail"],
  ["work_mailer", "send", undefined],
  ["x", "post", "spelt"],
  ["x", "dm", "spelt"],
])("in both of Hermes' spellings, %s's %s is decided by %s", (server, tool, gate) => {
  expect([decide(`mcp_${server}_${tool}`), decide(`mcp__${server}__${tool}`)]).toEqual([gate, gate]);
});

test("input and profiles narrow a gate", () => {
  const merge = { command: "cd x\ngh  pr merge 1" };
  expect([
    decide("terminal", merge),
    decide("terminal", merge, "pm"),
    decide("terminal", { command: "ls" }),
    decide("terminal"),
  ]).toEqual(["merge", undefined, undefined, undefined]);
});

test.each([
  ["allow", "pass", "pass"],
  ["approve", "pass", "hold"],
  ["approve-each", "hold", "hold"],
  ["job-only", "pass", "block"],
  ["deny", "block", "block"],
])("%s: %s inside an approved job, %s elsewhere", (action, inside, elsewhere) => {
  expect([verdictOf(action, true), verdictOf(action, false)]).toEqual([inside, elsewhere]);
});

test("a follow-up job gets the tool's own toolset and no other", () => {
  const of = (tool, gate = {}) => toolsetsFor(tool, gate);
  expect(of("mcp__work_mail__send")).toBeUndefined();
  expect([of("mcp_work_mail_send", GATES[2]), of("mcp__x__dm"), of("terminal"), of("plugin_tool")]).toEqual([
    ["work-mail"],
    ["x"],
    ["terminal", "no_mcp"],
    undefined,
  ]);
});

const covers = (gate, call) =>
  decidingGate([{ name: "gate", tools: ["*"], ...gate }], { profile: "dev", values: new Map(), ...call }) !== undefined;

test("a server's gate also covers the hosted connector of that name", () => {
  const gate = { server: "gmail", tools: ["send_email"], action: "approve" };
  const tools = ["connectors__gmail__SEND_EMAIL", "connectors__gmail__LIST", "connectors__outlook__SEND_EMAIL"];
  expect(tools.map((tool) => covers(gate, { tool }))).toEqual([true, false, false]);
});

test.each([
  ["allow", false],
  ["job-only", false],
  ["approve", true],
  ["approve-each", true],
  ["deny", true],
])("%s on server a covers what is known to be server a_b's: %s", (action, expected) => {
  const call = { tool: "mcp_a_b_send", server: "a_b", serverTool: "send" };
  expect([covers({ server: "a", action }, call), covers({ server: "a_b", action }, call)]).toEqual([expected, true]);
});

test("a known server's tool is matched although Hermes shortened its name", () => {
  const call = { tool: "mcp__a_long_se_1f2e", server: "a-long-server", serverTool: "send" };
  expect(covers({ server: "a-long-server", tools: ["send"], action: "deny" }, call)).toBe(true);
});
