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
