import fc from "fast-check";
import { expect, test } from "vitest";
import { summarise } from "../src/tools/index.js";
import { call, spellings } from "./calls.js";

const MAIL = { to: ["team@example.com"], subject: "Version 2 is out" };

test.each([
  ["gmail", "send_email", MAIL, 'Send mail to team@example.com: "Version 2 is out"'],
  ["post", "send_message", { ...MAIL, cc: [], bcc: null }, 'Send mail to team@example.com: "Version 2 is out"'],
  ["post", "send_email", { to: "a", cc: ["b", "c"], Bcc: "d" }, "Send mail to a, cc b, c, bcc d"],
  ["gmail", "draft_email", { to: ["a"], attachments: ["/key"] }, "Save a draft to a, attaching /key"],
  ["bank", "create_payment", { to: "Acme", amount: 120 }, "Pay 120 to Acme"],
  ["bank", "create_payment", { to: "Acme", amount: "4.10", currency: "JPY" }, "Pay 4.10 JPY to Acme"],
  ["bank", "create_payment", { to: "{amount} [x] $&", amount: 1 }, "Pay 1 to {amount} [x] $&"],
  ["github", "merge_pull_request", { owner: "a", repo: "b", pullNumber: 7 }, "Merge a/b#7"],
  [
    "stripe",
    "stripe_api_write",
    { stripe_api_operation_id: "PostCreditNotes", parameters: { refund_amount: 5 } },
    'Write to Stripe: PostCreditNotes {"refund_amount":5}',
  ],
])("%s's %s with %j", (server, tool, args, line) => {
  expect(new Set(spellings(server, tool, args).map(summarise))).toEqual(new Set([line]));
});

test.each([
  [call("terminal", { command: "git push" }, { directory: "/repo" }), "Run in /repo: git push"],
  [call("terminal", { command: "git push", workdir: "/other" }, { directory: "/repo" }), "Run in /other: git push"],
  [call("terminal", { command: "ls\nrm a", $directory: "/safe" }), "Run: ls\\nrm a"],
  [call("connectors__gmail__SEND_EMAIL", { to: "a" }), "Send mail to a"],
  [call("mcp__bank__create_payment", { to: "Acme" }), "Call create_payment on bank"],
  [call("mcp__crm__delete_email", { messageId: "1" }), "Call delete_email on crm"],
  [call("deploy"), "Call deploy"],
])("%#: %s", (one, line) => {
  expect(summarise(one)).toBe(line);
});

test("long values cannot hide a bcc, or how many get the mail", () => {
  const to = Array.from({ length: 40 }, (_, index) => `person${index}@example.com`);
  const line = summarise(
    call("mcp__gmail__send_email", { to, cc: to, bcc: "x@example.org", subject: "s".repeat(999) }),
  );
  expect(line).toMatch(/^Send mail to person0.*… \(40 in all\), cc .*, bcc x@example\.org: "s+…"$/);
  expect(line.length).toBeLessThanOrEqual(240);
});

test("whatever the arguments hold, it is one short line with nothing hidden", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\n", "\r", "\u001b", "\u202e", "\u200b", "😀"), size: "large" });
  fc.assert(
    fc.property(text, text, (to, subject) => {
      for (const one of [call("mcp__a__send_email", { to, bcc: to, subject }), call(to, {}, { server: subject })]) {
        expect(summarise(one)).toMatch(/^[^\p{Cc}\p{Cf}\p{Cs}]{1,240}$/u);
      }
    }),
  );
});
