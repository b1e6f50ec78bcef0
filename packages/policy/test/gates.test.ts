import { expect, test } from "vitest";
import { decidingGate, judge } from "../src/index.js";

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
  ["allow", "pass", "pass", "pass", "pass"],
  ["approve", "record", "record", "record", "record"],
  ["approve-each", "record", "record", "record", "record"],
  ["job-only", "needs-task", "pass", "needs-task", "needs-task"],
  ["deny", "block", "block", "block", "block"],
  [undefined, "record", "record", "pass", "record"],
])(
  "%s: %s in a rehearsal, %s in a task, %s in cron, %s on a managed host, and never in a plan",
  (gate, ...verdicts) => {
    const settings = ["rehearsal", "task", "open", "managed", "read-only"];
    const mail = { gate, effect: "act", timing: "standalone" };
    expect(settings.map((setting) => judge(mail, setting))).toEqual([...verdicts, "block"]);
  },
);

test("a task passes only what it has opened, and holds what lives in its session", () => {
  const command = { effect: "act", timing: "command" };
  const calls = [{ ...command, isOpened: true }, command, { ...command, isOpened: true, gate: "approve" }];
  expect(calls.map((call) => judge(call, "task"))).toEqual(["pass", "hold", "hold"]);
  expect(judge({ effect: "act", timing: "session" }, "rehearsal")).toBe("needs-task");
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
