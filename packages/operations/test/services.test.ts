import { once } from "node:events";
import { createServer } from "node:http";
import { Client, withStore } from "@hermes-action/core/internal";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { usageAsCsv, usageAsMarkdown, usageReport } from "../dist/index.js";
import { at, manifest } from "./host.js";

const entry = (time, type, reporting_category, amount, fee, currency = "jpy") => ({
  ...{ id: `txn_${time}`, created: Date.parse(`2030-${time}Z`) / 1000 },
  ...{ type, reporting_category, amount, fee, currency },
});
const TRANSACTIONS = [
  entry("03-31T15:00", "charge", "charge", 9000, 900),
  entry("03-31T14:59", "charge", "charge", 10_000, 360),
  entry("03-20T00:00", "refund", "refund", -2000, 0),
  entry("03-19T00:00", "payout", "payout", -5000, 0),
  entry("03-18T00:00", "stripe_fee", "fee", -50, 0),
  entry("03-17T00:00", "charge", "charge", 99_900, 2927, "usd"),
  entry("03-09T00:00", "charge", "charge", 7000, 700),
];
const READS = { "02-27": "9000", "03-09": "9000", "03-10": "100", "03-31": 300, "04-01": "1000" };

/** A host since 10 March 2030 in Tokyo, and both services on loopback. Stripe's pages have two entries. */
async function withServices(more = {}) {
  const box = sandbox("none");
  const api = { paths: [], status: 200, body: undefined };
  const server = createServer(({ url, headers }, response) => {
    const { pathname, searchParams: query } = new URL(url, "http://localhost");
    api.paths.push(pathname);
    const rest = TRANSACTIONS.slice(TRANSACTIONS.findIndex(({ id }) => id === query.get("starting_after")) + 1).filter(
      ({ created }) => created >= query.get("created[gte]") && created < query.get("created[lt]"),
    );
    const usage = Object.entries(READS).map(([day, usage]) => ({ date: `2030-${day}T00:00:00.000Z`, usage }));
    const [key, body] = {
      "/2/usage/tweets": ["x-secret", { data: { daily_project_usage: { usage } } }],
      "/v1/balance_transactions": ["rk_secret", { data: rest.slice(0, 2), has_more: rest.length > 2 }],
    }[pathname];
    const status = headers.authorization === `Bearer ${key}` ? api.status : 401;
    response
      .writeHead(status)
      .end(api.body ?? JSON.stringify(status === 200 ? body : { error: headers.authorization }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const api_root = `http://127.0.0.1:${server.address().port}`;
  const budget = {
    ...{ monthly_usd: 6, since: "2030-03-10", fixed: [{ name: "Power", amount: 1000, currency: "JPY" }] },
    x: { key_env: "X", usd_per_read: 0.005, api_root },
    stripe: { key_env: "STRIPE", api_root },
    per_action: [{ name: "Posts", server: "x", tools: ["create_*"], amount: 0.2, currency: "USD" }],
    ...more,
  };
  manifest(box, `timezone: Asia/Tokyo\nbudget: ${JSON.stringify(budget)}\n`);
  const secrets = (lines) => box.write("../home/.config/hermes-action/secrets.env", lines, 0o600);
  secrets("X=x-secret\nSTRIPE=rk_secret\n");
  const report = (month, now = "2030-04-02T00:00Z") =>
    usageReport({ cwd: box.home, env: box.env }, month, Date.parse(now));
  return { box, api, secrets, report };
}

const addReceipts = (box, ...receipts) =>
  withStore(box.env, (store) => {
    const origin = {
      requestId: "r",
      principal: "p",
      transport: "cli",
      auditPath: `${box.state}/audit.jsonl`,
      retentionMs: 1,
    };
    for (const [server, tool, status] of receipts) {
      const call = { profile: "marketing", name: `mcp__${server}__${tool}`, server, tool };
      const { id } = store.actions.add({
        ...call,
        origin,
        hash: "h",
        timing: "standalone",
        status: status === "blocked" ? status : "started",
      });
      store.actions.move(id, status);
    }
  });

const rows = ({ services }) =>
  services.map(({ name, amount, currency, basis }) => `${name}: ${currency} ${amount} ${basis}`);

test("spend comes from receipts and from the services, is marked, and begins with the host", async () => {
  const { box, report } = await withServices();
  at("2030-03-15T00:00Z");
  const post = (status) => ["x", "create_post", status];
  await addReceipts(box, ...["done", "done", "unknown", "failed", "blocked"].map(post), [
    "notion",
    "create_page",
    "done",
  ]);
  const march = await report("2030-03");
  expect(rows(march)).toEqual([
    "Posts read on X: USD 2 estimated",
    "Posts: USD 0.6 estimated",
    "Stripe's fees: JPY 410 actual",
    "Stripe's fees: USD 29.27 actual",
  ]);
  expect(march).toMatchObject({
    totals: { USD: 31.87, JPY: 1410 },
    measured: { USD: 29.27, JPY: 410 },
    income: { JPY: 8000, USD: 999 },
    budget: { spentUsd: 2.6, exceeded: false },
    findings: [],
  });
  expect(march.previous).toMatchObject({ isBeforeHost: true, totals: { USD: 0 } });
  const text = usageAsMarkdown(march);
  expect(text).toContain("| Total in JPY | JPY 1,410 | - |");
  expect(text).toMatch(/Posts read on X .*400 measured by X, at an assumed USD 0.005/);
  expect(text).toMatch(/Power .*Assumed/);
  expect(usageAsCsv(march)).toMatch(/^2030-03,service,,,,Stripe's fees,,,,,,,410,JPY,actual,/m);
  expect(await report("2030-02")).toMatchObject({ services: [], estimates: [], totals: { USD: 0 }, income: {} });

  vi.setSystemTime(new Date("2030-04-02T00:00Z"));
  const client = new Client({ role: "operator", via: "cli" }, { cwd: box.project, env: box.env });
  expect(await client.call("budget.show", {})).toMatchObject({ spentUsd: 5, isSpent: false });
  await addReceipts(box, ...Array(5).fill(post("done")));
  expect(await client.call("budget.show", {})).toMatchObject({ spentUsd: 6, isSpent: true });
  expect((await report("2030-04")).budget.spentUsd).toBe(6);
});

test("what a service has not said is unknown, and never nothing", async () => {
  const { box, api, secrets, report } = await withServices({ per_action: undefined });
  secrets("X=wrong-secret\n");
  const refused = await report("2030-03");
  expect(rows(refused)).toEqual(["Posts read on X, not reported: USD null unknown"]);
  expect(refused.findings.map(({ detail }) => detail)).toEqual([
    expect.stringMatching(/^X is not counted.*401. Check the key/),
    expect.stringMatching(/^Stripe is not counted. Add STRIPE to/),
  ]);
  expect(usageAsMarkdown(refused)).toContain("USD 0.00 + unknown");
  expect(JSON.stringify(refused) + box.stateBytes()).not.toContain("wrong-secret");

  secrets("X=x-secret\nSTRIPE=rk_secret\n");
  const known = rows(await report("2030-04"));
  const calls = api.paths.length;
  expect([rows(await report("2030-04")), api.paths.length]).toEqual([known, calls]);
  api.body = "<html>";
  const stale = await report("2030-04", "2030-04-03T00:00Z");
  expect(rows(stale)).toEqual(known);
  expect(stale.findings.map(({ detail }) => detail)).toEqual(
    Array(2).fill(expect.stringContaining("only up to 2030-04-02")),
  );
  expect((await report("2030-05", "2030-05-03T00:00Z")).services.map(({ amount }) => amount)).toEqual([null, null]);
});

test("without a stated day, fixed costs begin with the host's files", async () => {
  const box = sandbox("none");
  manifest(box, "budget: {fixed: [{name: X API, amount: 20, currency: USD}]}\n");
  const { totals, previous } = await usageReport({ cwd: box.home, env: box.env }, undefined, Date.now());
  expect([totals, previous.totals]).toEqual([{ USD: 20 }, { USD: 0 }]);
});

test.each([
  [{ since: "2030-02-30" }, /since.* must be a date/],
  [{ stripe: { key_env: "S", api_root: "http://stripe.example" } }, /api_root.* must be an https URL/],
])("the budget %j is refused", async (settings, reason) => {
  await expect((await withServices(settings)).report("2030-03")).rejects.toThrow(reason);
});
