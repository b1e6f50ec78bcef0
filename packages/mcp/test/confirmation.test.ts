import { expect, test } from "vitest";
import { answerOf, formFor } from "../src/support/confirmation.js";

function formWith(body, client) {
  const args = { to: "team@example.com", body };
  const actions = [{ position: 1, server: "office", tool: "send", profile: "coo", args }];
  const approval = { id: "0123456789", scope: "calls", askedBy: "someone", actions };
  return formFor(approval, { draft: body, comment: "Only hello." }, body, client);
}

test.each([
  ["claude-code", 4, 24],
  ["codex-mcp-client", 16, 0],
])("%s is shown a whole action within its window, or nothing", (client, lines, fields) => {
  const bodies = Array.from({ length: 200 }, (_, index) => "word\n語 ".repeat(index));
  const forms = bodies.map((body) => formWith(body, client));
  for (const [index, form] of forms.filter(Boolean).entries()) {
    const { confirm: _, ...more } = form.requestedSchema.properties;
    const [message, rest] = [form.message.split("\n"), Object.values(more).map(({ description }) => description)];
    expect([message.length <= lines, rest.length <= fields]).toEqual([true, true]);
    const widerThan = (columns) => (line) => line.replaceAll("語", "xx").length > columns;
    expect([...message.filter(widerThan(74)), ...rest.filter(widerThan(60))]).toEqual([]);
    expect([...message, ...rest].join("")).toContain(`"body":${JSON.stringify(bodies[index])}}`);
  }
  expect(forms[0].message).toMatch(
    /^Make this 1 action as coo\?.*\nHermes' comment, which binds nothing: Only hello\.$/s,
  );
  expect([forms[40] === undefined, forms[199] === undefined]).toEqual([false, true]);
});

test("any other client gets the whole text, up to a limit", () => {
  expect(formWith("x".repeat(20_000)).message).toContain("x".repeat(20_000));
  expect(formWith("x".repeat(20_001))).toBeUndefined();
});

test("a yes with text typed beside an action is no yes", () => {
  const answer = (more0) => answerOf({ action: "accept", content: { confirm: true, more0 } });
  expect([answer(""), answer("not to Bob")]).toEqual(["confirmed", "amended"]);
});
