import { Client } from "@hermes-action/core/internal";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchOnce } from "../src/index.js";
import { addSessions, at, failing, hostWithPhone, manifest, put, sonnet } from "./host.js";

const operator = (box) => new Client({ role: "operator", via: "cli" }, { cwd: box.project, env: box.env });

test("the owner is told once how to raise a spent budget, and work that waits for it raises no alarm", async () => {
  const { box, telegram } = await hostWithPhone("language: ja\npipelines: {p: {steps: [{name: s, prompt: Hi.}]}}");
  manifest(box, "budget: {monthly_usd: 1}\nalerts: {min_free_gb: 0, overdue_after: 0.001, stuck_after: 0.001}\n");
  addSessions(box, "news", sonnet(2), sonnet(1e179));
  const client = operator(box);
  expect((await client.call("pipelines.start", { name: "p" })).warnings.join()).toContain("budget is spent");
  expect((await box.json(["improve", "--auto"])).error.code).toBe("budget_spent");
  expect([await failing(box), await failing(box)]).toEqual([["budget"], ["budget"]]);
  expect(telegram.messages.map(({ text }) => text)).toEqual([
    expect.stringMatching(/上限 USD 1.00、使用額 USD 2.00.*budget raise 10/s),
  ]);
  expect((await client.call("controls", {})).budget).toMatchObject({ isSpent: true, spentUsd: 2, hasUnpriced: true });
  expect(box.ledger("chat")).toEqual([]);
});

test("a raise ends with its month or with a new limit, and a stop with the month", async () => {
  const box = sandbox();
  const limitTo = (usd) => manifest(box, `timezone: Asia/Tokyo\nbudget: {monthly_usd: ${usd}}\n`);
  limitTo(5);
  addSessions(box, "news", { ...sonnet(9), at: "2030-01-31T14:00Z" });
  at("2030-01-31T14:59Z");
  const client = operator(box);
  const state = async () => {
    const { limitUsd, isSpent } = await client.call("budget.show", {});
    return [limitUsd, isSpent];
  };
  for (const usd of [4, -1, Number.NaN, Infinity, "80"])
    await expect(client.call("budget.raise", { usd })).rejects.toMatchObject({ code: "invalid_request" });
  await client.call("budget.raise", { usd: 80 });
  expect(await state()).toEqual([80, false]);
  limitTo(6);
  expect(await state()).toEqual([6, true]);
  await client.call("budget.raise", { usd: 9 });
  expect(await state()).toEqual([9, true]);
  vi.setSystemTime(new Date("2030-01-31T15:00Z"));
  expect(await state()).toEqual([6, false]);

  put(box, "default", "state.db", "not a database, though long enough to have a header".repeat(9));
  await expect(client.call("requests.run", { prompt: "Plan it." })).rejects.toMatchObject({
    code: "budget_spent",
    message: expect.stringContaining("costs of default cannot be read"),
  });
});

test.each([
  ["ahead lifts no stop", 40, [[0, 9]]],
  ["back lifts no stop", -40, [[0, 9]]],
  [
    "ahead hides nothing that is spent under it",
    40,
    [
      [0, 4],
      [40, 5],
    ],
  ],
])("a clock that jumps %s", async (_, jump, costs) => {
  const box = sandbox("none");
  // It is about noon there, so that no month ends during the test.
  const west = new Date().getUTCHours() - 12;
  manifest(box, `timezone: Etc/GMT${west < 0 ? "" : "+"}${west}\nbudget: {monthly_usd: 5}\n`);
  const now = Date.now();
  const inDays = (days) => now + days * 86_400_000;
  addSessions(box, "news", ...costs.map(([days, usd]) => ({ ...sonnet(usd), at: inDays(days) - 1000 })));
  const { month } = await operator(box).call("budget.show", {});
  vi.useFakeTimers({ toFake: ["Date"], now: inDays(jump) });
  onTestFinished(() => void vi.useRealTimers());
  expect(await operator(box).call("budget.show", {})).toMatchObject({ month, spentUsd: 9, isSpent: true });
  const checks = await watchOnce({ cwd: box.project, env: box.env }, { signal: new AbortController().signal });
  expect(checks.find(({ id }) => id === "budget").status).toBe("fail");
});
