/** @module-tag slow */
import { once } from "node:events";
import { readFileSync, rmSync, utimesSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { kill, sandbox, script, until } from "@hermes-action/fixtures/vitest";
import { installPlugin } from "@hermes-action/runtime/plugin";
import { expect, onTestFinished, test } from "vitest";
import { addSessions, failing, grok, home, hostWithPhone, inStore, manifest, put, sonnet } from "./host.js";

const ago = (minutes) => new Date(Date.now() - minutes * 60_000);
const alertsWith = (more = "") => `alerts: {min_free_gb: 0, ${more}}\n`;
const job = (id, fields) => ({
  id,
  name: `job ${id}`,
  enabled: true,
  state: "scheduled",
  next_run_at: ago(-60),
  ...fields,
});
const failedJob = (id) => job(id, { last_status: "error", last_error: "boom" });
const cron = (box, profile, ...jobs) => put(box, profile, "cron/jobs.json", { jobs });
// Beyond every system's range of pids.
const DEAD = 2 ** 22 + 1;

function gateway(box, profile, { pid = process.pid, tick = 0, ...state } = {}) {
  put(box, profile, "gateway.pid", { pid, kind: "hermes-gateway" });
  put(box, profile, "gateway_state.json", { gateway_state: "running", platforms: {}, ...state });
  utimesSync(put(box, profile, "cron/.tick.lock", ""), ago(tick), ago(tick));
}

test("it finds each fault of Hermes', profile by profile, without starting Hermes", async () => {
  const box = sandbox();
  box.userConfig("policy: {banned_providers: [deepseek]}");
  const budget = "budget: {monthly_usd: 1}\nalerts: {min_free_gb: 1000000000}\n";
  manifest(box, `profiles: {absent: {}, later: {soul: TODO}, unused: {max_turns: 9}}\n${budget}`);
  gateway(box, "fine", {
    platforms: { telegram: { state: "connected" }, slack: { state: "disconnected", updated_at: ago(99) } },
  });
  cron(box, "fine", job("a", { last_status: "ok" }), { ...failedJob("b"), state: "paused", next_run_at: ago(999) });
  home(box, "unused");
  gateway(box, "killed", { pid: DEAD });
  gateway(box, "rebooted");
  utimesSync(put(box, "rebooted", "gateway.pid", { pid: process.pid, start_time: 1 }), ago(999), ago(999));
  gateway(box, "stalled", { tick: 10 });
  gateway(box, "busy", { tick: 30 });
  cron(box, "busy", job("behind", { next_run_at: ago(20) }));
  addSessions(box, "busy", { source: "cron", at: ago(29) });
  gateway(box, "jobs");
  const undelivered = job("c", { last_status: "ok", last_delivery_error: "no target" });
  cron(box, "jobs", failedJob("a"), job("b", { next_run_at: ago(20) }), undelivered);
  put(box, "offline", ".env", "TELEGRAM_BOT_TOKEN=not-for-your-eyes\nDEEPSEEK_API_KEY=k\n");
  gateway(box, "offline", {
    platforms: { telegram: { state: "fatal", error_message: "not-for-your-eyes was rejected" } },
  });
  gateway(box, "damaged");
  put(box, "damaged", "cron/jobs.json", "{");
  addSessions(box, "default", sonnet(2));

  const { code, stdout } = await box.run(["watch", "--once", "--json"]);
  const { ok, checks } = JSON.parse(stdout);
  const withStatus = (wanted) => checks.flatMap(({ id, status }) => (status === wanted ? id : []));
  expect({ code, ok }).toEqual({ code: 1, ok: false });
  expect(withStatus("fail")).toEqual([
    "profile:absent",
    "cron:damaged:unreadable",
    "cron:jobs:a:failed",
    "cron:jobs:b:overdue",
    "cron:jobs:c:undelivered",
    "gateway:killed",
    "bot:offline:telegram",
    expect.stringMatching(/^banned:offline:/),
    "gateway:rebooted",
    "ticker:stalled",
    "budget",
    "disk",
  ]);
  expect(withStatus("warn")).toEqual(["profile:later", "settings:unused", "alerts"]);
  expect(stdout).toContain("*** was rejected");
  expect(box.ledger("chat")).toEqual([]);
});

test("a profile that apply skips for a missing value is no problem, until it is complete or has been made", async () => {
  const { box, secrets, alerts } = await hostWithPhone("", "none");
  const profiles = "profiles: {pm: {telegram: {token_env: PM_BOT, allowed_users: [1]}}, dev: {secrets: [KEY]}}\n";
  manifest(box, profiles + alertsWith());
  secrets("KEY=\n");
  expect((await box.json(["watch", "--once"])).checks).toEqual(
    expect.arrayContaining([
      { id: "profile:dev", status: "warn", detail: "dev is not set up yet. The secrets file lacks KEY." },
      { id: "profile:pm", status: "warn", detail: "pm is not set up yet. The secrets file lacks PM_BOT." },
    ]),
  );
  secrets("PM_BOT=1:a\n");
  manifest(box, `defaults: {max_turns: TODO}\n${profiles}${alertsWith()}`);
  expect(await failing(box)).toEqual([]);
  expect(alerts()).toEqual([]);

  manifest(box, profiles + alertsWith());
  const made = { address: { kind: "variable", profile: "dev", name: "KEY" }, made: true, accepted: [] };
  put(box, "default", ".hermes-action/host.json", { version: 1, claims: { made }, changedAt: {} });
  expect(await failing(box)).toEqual(["profile:dev", "profile:pm"]);
});

test("a managed profile whose plugin is missing or disabled is a problem, and no other's", async () => {
  const box = sandbox("none");
  manifest(box, alertsWith());
  for (const profile of ["bare", "off", "fine", "theirs"]) home(box, profile);
  for (const profile of ["off", "fine"]) installPlugin(home(box, profile), [process.execPath]);
  put(box, "off", "config.yaml", "plugins: {enabled: []}");
  const claim = (profile) => [
    `hook:${profile}:`,
    { address: { kind: "hook", profile, name: "" }, made: true, accepted: [] },
  ];
  const claims = Object.fromEntries(["bare", "off", "fine"].map(claim));
  put(box, "default", ".hermes-action/host.json", { version: 1, claims, changedAt: {} });
  const { checks } = await box.json(["watch", "--once"]);
  expect(checks.filter(({ id }) => id.startsWith("plugin:"))).toMatchObject([
    { id: "plugin:bare", status: "fail", detail: expect.stringMatching(/is missing[\s\S]*host apply/) },
    { id: "plugin:fine", status: "pass" },
    { id: "plugin:off", status: "fail", detail: expect.stringContaining("is disabled") },
  ]);
});

test("work that waits for a person is not stuck, however long, and its commit calls no model", async () => {
  const box = sandbox();
  box.userConfig("pipelines: {post: {steps: [{name: post, mode: execute, prompt: Post.}]}}");
  manifest(box, alertsWith("stuck_after: 1, overdue_after: 1"));
  const { id, steps } = await box.json(["pipeline", "run", "post", "--wait"]);
  inStore(box, "UPDATE runs SET updatedAt = 1");
  inStore(box, "UPDATE jobs SET createdAt = 1");
  expect(await failing(box)).toEqual([]);
  await box.approve(steps[0].approvalId);
  expect((await box.json(["pipeline", "show", id, "--wait"])).status).toBe("succeeded");
  expect([await failing(box), box.ledger("chat").length]).toEqual([[], 1]);
  expect((await box.json(["usage"])).operations).toMatchObject({
    pipelines: [{ name: "post", succeeded: 1, failed: 0, stopped: 0 }],
    approvals: { asked: 1, approved: 1, pending: 0 },
  });
});

test("one gateway for all profiles counts for each, while it lives", async () => {
  const box = sandbox("none");
  manifest(box, alertsWith());
  cron(box, "news", job("a"));
  put(box, "news", "cron/.tick.lock", "");
  home(box, "idle");
  gateway(box, "default", { served_profiles: ["default", "news", "idle"] });
  utimesSync(join(box.hermesHome, "gateway.pid"), ago(60), ago(60));
  expect(await failing(box)).toEqual([]);
  put(box, "default", "gateway.pid", { pid: DEAD });
  expect(await failing(box)).toEqual(["gateway:default", "gateway:news"]);
});

test("a shared gateway's bots are judged one by one, or not at all where Hermes has one entry for them", async () => {
  const box = sandbox("none");
  manifest(box, alertsWith());
  const served_profiles = ["default", "coo", "news", "pm"];
  for (const name of served_profiles.slice(1)) put(box, name, ".env", `TELEGRAM_BOT_TOKEN=1:${name}\n`);
  const platforms = { "coo:telegram": { state: "connected" }, "news:telegram": { state: "fatal" } };
  gateway(box, "default", { served_profiles, platforms });
  expect(await failing(box)).toEqual(["bot:news:telegram", "bot:pm:telegram"]);
  gateway(box, "default", { served_profiles, platforms: { telegram: { state: "connected" } } });
  expect(await failing(box)).toEqual([]);
});

test("a fallback is in use while the last call went to it, even where state.db hides that", async () => {
  const box = sandbox("none");
  const models =
    "defaults: {model: {provider: xai-oauth, name: grok-4.3}, fallback: [{provider: anthropic, name: claude-sonnet-4-6}]}";
  manifest(box, `${models}\nprofiles: {first: {}, midway: {}, recovered: {}, old: {}}\n${alertsWith()}`);
  const logged = (...calls) =>
    calls
      .map(
        (call) =>
          `${new Date().toISOString().replace("T", " ").replace(".", ",").slice(0, -1)} INFO [s] run_agent: API call #1: ${call} in=1\n`,
      )
      .join("");
  const [primary, spare] = ["model=grok-4.3 provider=xai-oauth", "model=claude-sonnet-4-6 provider=anthropic"];
  addSessions(box, "first", { ...sonnet(1), model: "grok-4.3", at: ago(5) }, { model: "grok-4.3" });
  addSessions(box, "midway", { ...grok, at: ago(5) });
  put(box, "midway", "logs/agent.log", logged(primary, spare));
  addSessions(box, "recovered", { ...sonnet(1), at: ago(5) });
  put(box, "recovered", "logs/agent.log", logged(spare, primary));
  addSessions(box, "old", { ...sonnet(1), at: ago(25 * 60) });
  put(
    box,
    "own",
    "config.yaml",
    "model: {provider: custom, default: a}\nfallback_providers: [{provider: custom, model: b, base_url: 'http://b.test/v1'}]",
  );
  addSessions(box, "own", { ...grok, model: "a", billing_provider: "custom", billing_base_url: "http://b.test/v1/" });
  box.env.TZ = "UTC";
  expect(await failing(box)).toEqual(["fallback:first", "fallback:midway", "fallback:own"]);
});

test("each channel hears once of a problem's start and once of its end, across restarts and outages", async () => {
  const { box, telegram, secrets, alerts } = await hostWithPhone("slack: {webhook_env: HOOK}");
  const posts = [];
  const slack = createServer(async (request, response) => response.end(String(posts.push((await json(request)).text))));
  await once(slack.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void slack.close());
  secrets(`HOOK=http://127.0.0.1:${slack.address().port}/\n`);
  manifest(box, alertsWith());
  gateway(box, "news");
  cron(box, "news", { ...failedJob("a"), name: "<!channel>" });
  const titles = (texts) => texts.map((text) => text.match(/^(PROBLEM|RESOLVED|CAME AND WENT) [\w:]+/gm));

  telegram.faults.set("*", 502);
  expect(await failing(box)).toEqual(["cron:news:a:failed", "alerts:telegram"]);
  telegram.faults.clear();
  await failing(box);
  // A file that cannot be read says nothing about the job in it.
  put(box, "news", "cron/jobs.json", "{");
  await failing(box);
  cron(box, "news", job("a", { last_status: "ok" }));
  expect(await failing(box)).toEqual([]);
  await failing(box);

  const story = [
    ["PROBLEM cron:news:a:failed"],
    ["PROBLEM cron:news:unreadable"],
    ["RESOLVED cron:news:a:failed", "RESOLVED cron:news:unreadable"],
  ];
  expect([titles(alerts()), titles(posts)]).toEqual([story, story]);
  expect(posts[0]).toContain("&lt;!channel&gt;");
});

test("a flood of problems reaches the phone whole, and a damaged memory does not stop the watch", async () => {
  const { box, alerts } = await hostWithPhone();
  manifest(box, alertsWith());
  gateway(box, "news");
  cron(
    box,
    "news",
    ...Array.from({ length: 30 }, (_, id) => ({ ...failedJob(`j${id}`), last_error: "long ".repeat(999) })),
  );
  const path = box.write(join(box.state, "watch.json"), '{"version": 2}');
  expect((await box.json(["watch", "--once"])).error.code).toBe("store_too_new");
  expect(readFileSync(path, "utf8")).toBe('{"version": 2}');
  box.write(path, "{");
  await failing(box);
  expect(
    alerts()
      .join("\n")
      .match(/^PROBLEM/gm),
  ).toHaveLength(30);
  expect(alerts().length).toBeLessThan(5);
});

test("a running watch is the only one, follows both files and outlives a broken one", async () => {
  const { box, configure, alerts } = await hostWithPhone();
  const settings = alertsWith("interval: 0.05");
  const heard = (text) => until(() => alerts().some((alert) => alert.includes(text)));
  manifest(box, settings);
  put(box, "news", ".env", "DEEPSEEK_API_KEY=k\n");
  addSessions(box, "news", sonnet(2));
  const watch = box.start(["watch"]);
  await watch.printed("Watching");
  expect(await box.run(["watch"])).toMatchObject({ code: 1, stderr: expect.stringContaining("already running") });

  manifest(box, "profiles: [");
  await heard("PROBLEM config");
  gateway(box, "news", { pid: DEAD });
  await heard("PROBLEM gateway:news");
  manifest(box, `${settings}budget: {monthly_usd: 1}`);
  await heard("RESOLVED config");
  await heard("PROBLEM budget");
  configure("policy: {banned_providers: [deepseek]}");
  await heard("PROBLEM banned:news");
  expect(await failing(box)).toHaveLength(3);
  rmSync(configure(""));
  await until(
    () =>
      alerts()
        .join()
        .match(/PROBLEM config/g).length === 2,
  );

  watch.child.kill("SIGTERM");
  expect((await watch.finished).code).toBe(0);
  expect(
    alerts()
      .join()
      .match(/PROBLEM gateway|RESOLVED banned/g),
  ).toEqual(["PROBLEM gateway"]);
});

test("the monitoring pipeline gets each problem once, and never its own failure", async () => {
  const step = `{name: explain, preset: default, mode: plan, prompt: ${JSON.stringify(script({ exit: 3 }))}}`;
  const { box, alerts } = await hostWithPhone(`pipelines: {monitoring: {deliver: [telegram], steps: [${step}]}}`);
  manifest(box, alertsWith("pipeline: monitoring"));
  gateway(box, "news", { pid: DEAD });
  await failing(box);
  const runs = () => inStore(box, "SELECT status FROM runs");
  await until(() => runs()[0].status === "failed");
  expect(box.ledger("chat")[0].prompt).toContain("The gateway of news is not running");

  cron(box, "news", failedJob("a"));
  expect(await failing(box)).toContain("pipeline:monitoring:failed");
  expect(runs()).toHaveLength(1);
  const passTime = () => inStore(box, "UPDATE runs SET createdAt = createdAt - 3600000");
  passTime();
  await failing(box);
  await until(() => runs()[1].status === "failed");
  expect(box.ledger("chat")[1].prompt.match(/^\w+:\S+(?=, since)/gm)).toEqual(["cron:news:a:failed"]);
  passTime();
  await failing(box);
  expect(runs()).toHaveLength(2);
  expect((await box.json(["usage"])).operations.pipelines).toMatchObject([{ name: "monitoring", failed: 2 }]);
  expect(
    alerts()
      .join()
      .match(/PROBLEM pipeline:monitoring/g),
  ).toHaveLength(1);
});

test("it reports a stuck pipeline, and revives a dead worker for the work behind it", async () => {
  const box = sandbox();
  const step = `{name: slow, mode: plan, prompt: ${JSON.stringify(script({ waitFor: "never" }))}}`;
  box.userConfig(`jobs: {max_concurrent: 1}\npipelines: {content: {steps: [${step}]}}`);
  manifest(box, alertsWith("stuck_after: 0.001"));
  await box.run(["pipeline", "run", "content"]);
  await box.entry("chat");
  await box.run(["jobs", "submit", "behind"]);
  expect(await failing(box)).toEqual([expect.stringMatching(/^pipeline:content:stuck:/)]);

  for (const pid of box.workers()) kill(pid);
  await until(() => box.workers().length === 0);
  expect(await failing(box)).toEqual(["pipeline:content:failed"]);
  expect((await box.entry("chat", 2)).prompt).toContain("behind");
});

test("an approval that expired raises no alarm, nor does work that a pause has stopped or holds up", async () => {
  const box = sandbox();
  const slow = `{name: slow, mode: plan, prompt: ${JSON.stringify(script({ waitFor: "never" }))}}`;
  box.userConfig(`pipelines: {post: {steps: [{name: post, mode: execute, prompt: Post.}]}, slow: {steps: [${slow}]}}`);
  manifest(box, alertsWith("stuck_after: 0.001, overdue_after: 0.001"));
  const { id } = await box.json(["pipeline", "run", "post", "--wait"]);
  inStore(box, "UPDATE approvals SET expiresAt = 1");
  await box.run(["pipeline", "run", "slow"]);
  await box.entry("chat", 2);
  await box.run(["pause"]);
  expect((await box.json(["jobs", "submit", "behind"])).status).toBe("queued");
  expect(await box.json(["pipeline", "show", id])).toMatchObject({ status: "failed", steps: [{ status: "expired" }] });
  expect(await failing(box)).toEqual([]);
  expect(await box.json(["today"])).toMatchObject({ expired: [{ actions: 1 }], jobs: { failed: [] } });
});
