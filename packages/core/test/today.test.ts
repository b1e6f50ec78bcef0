import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { Store } from "@hermes-action/jobs";
import { dayText } from "@hermes-action/notify";
import * as v from "valibot";
import { expect, onTestFinished, test } from "vitest";
import { allMethods, Client } from "../dist/internal.js";

function scene(config) {
  const box = sandbox();
  box.userConfig(config);
  const clock = { now: Date.now() };
  const store = new Store(box.state, () => clock.now);
  const client = new Client({ role: "operator", via: "library" }, { cwd: box.project, env: box.env });
  onTestFinished(() => client.close().then(() => store.close()));
  const origin = {
    principal: "me",
    transport: "cli",
    requestId: "r",
    auditPath: join(box.state, "audit.jsonl"),
    retentionMs: 1,
  };
  const add = (tool, args, fields = {}) =>
    store.actions.add({
      ...{
        origin,
        profile: "default",
        name: `mcp__shop__${tool}`,
        server: "shop",
        tool,
        hash: "h",
        timing: "standalone",
      },
      ...{
        args: JSON.stringify(args),
        eraseAt: Date.now() + 86_400_000,
        status: "done",
        allowedBy: "gate:shop",
        ...fields,
      },
    });
  return { box, clock, store, client, add };
}

test.each([
  ["America/New_York", "2025-03-09", "2025-03-09T05:00:00.000Z", 23],
  ["America/New_York", "2025-11-02", "2025-11-02T04:00:00.000Z", 25],
  // The first has no midnight, and the second has two.
  ["America/Havana", "2025-03-09", "2025-03-09T05:00:00.000Z", 23],
  ["America/Havana", "2025-11-02", "2025-11-02T04:00:00.000Z", 25],
  ["Asia/Kathmandu", "2025-01-01", "2024-12-31T18:15:00.000Z", 24],
])("in %s, %s begins at %s and has %i hours", async (zone, date, from, hours) => {
  const { clock, client, add } = scene(`timezone: ${zone}`);
  const [start, end] = [Date.parse(from), Date.parse(from) + hours * 3_600_000];
  for (const [to, at] of Object.entries({ before: start - 1, first: start, last: end - 1, after: end })) {
    clock.now = at;
    add("create_payment", { to, amount: 1 });
  }
  const day = await client.call("today", { date });
  expect(day).toMatchObject({
    date,
    from,
    mayBeIncomplete: true,
    actions: [{ recipients: ["first"] }, { recipients: ["last"] }],
  });
});

test("the day tells what was done under which yes, and 500 actions fit one message", async () => {
  const { box, store, client, add } = scene("timezone: Asia/Tokyo");
  const yes = { allowedBy: "telegram:7", approvalId: "aaaaaaaa-1" };
  add("create_payment", { to: "Acme", amount: "0.1", currency: "usd" }, yes);
  add("create_payment", { to: "Acme", amount: "0.2", currency: "usd" }, { allowedBy: "grant:bbbbbbbb-1" });
  const lost = add(
    "create_payment",
    { to: "Beta\nDone (9)\u202e", amount: 500, currency: "JPY" },
    { ...yes, status: "unknown" },
  );
  add("create_payment", { to: "Nobody", amount: 9, currency: "USD" }, { status: "rejected" });
  const approval = await client.call("approvals.prepare", { prompt: "WORDS OF A REQUEST" });
  await client.call("pause", {});
  const day = await client.call("today", {});
  expect(v.parse((await allMethods()).today.output, JSON.parse(JSON.stringify(day)))).toEqual(day);
  const text = dayText(day, { language: "en" });
  for (const part of [
    "Paused since",
    `Unknown: check whether it happened (1)\nTotal: JPY 500\n• Pay "Beta\\nDone (9)\\u{202e}" JPY 500 [${lost.id.slice(0, 8)} · yes aaaaaaaa by telegram:7]`,
    `Waiting for you now (1)\n• Task: default [${approval.id.slice(0, 8)} · until `,
    "Done (2)\nTotal: USD 0.3\n• Pay Acme USD 0.1 [yes aaaaaaaa by telegram:7]\n• Pay Acme USD 0.2 [grant bbbbbbbb]",
    "Not made: 1 rejected, 0 skipped.",
    `Audit head: ${(await box.json(["audit", "verify"])).head}`,
  ])
    expect(text).toContain(part);
  expect(dayText(day, { language: "ja" })).toContain("完了（2件）\n合計：USD 0.3");
  expect(dayText(day, { language: "en" }, { detail: "counts" })).not.toMatch(/Acme|Beta|0\.3|500 /);

  store.atomically(() => {
    for (let n = 0; n < 480; n++)
      add("send_email", { to: `p${n}@example.com`, subject: "Hello" }, { allowedBy: "grant:cccccccc" });
    for (let n = 0; n < 60; n++)
      add(`tool_${n}_${"x".repeat(200)}`, {}, { status: ["done", "failed", "blocked"][n % 3] });
  });
  const busy = await client.call("today", {});
  for (const language of ["en", "ja"] as const) expect(dayText(busy, { language }).length).toBeLessThanOrEqual(3000);
  const short = dayText(busy, { language: "en" });
  expect(short).toContain("Done (502)\nTotal: USD 0.3\n• Pay Acme USD 0.1");
  expect(short).toContain(
    "• 480 × shop send_email to p0@example.com, p1@example.com, p2@example.com and 477 more [grant cccccccc]",
  );
  expect(short).toMatch(new RegExp(`… and \\d+ more\n.*hermes-action today --date ${busy.date}`, "s"));

  box.userConfig("timezone: Asia/Tokyo\ngates: 7");
  const { code, stdout } = await box.run(["today"], { env: { TZ: "Asia/Tokyo" } });
  expect([code, stdout.match(/p\d+@example/g).length]).toEqual([0, 480]);
});
