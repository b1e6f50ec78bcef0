import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sandbox, until } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { quote } from "../src/quote.js";
import { addSessions, failing, grok, home, hostWithPhone, manifest, put, sonnet, titlesOf } from "./host.js";

const QUICK = "alerts: {min_free_gb: 0, interval: 0.05}\n";

test.each(["host.yaml", "config.yaml"])("a watch that starts on a broken %s says so, and recovers", async (name) => {
  const { box, alerts } = await hostWithPhone("", "none");
  manifest(box, `${QUICK}budget: {monthly_usd: 1}`);
  addSessions(box, "news", sonnet(2));
  await failing(box);
  const path = join(box.home, ".config/hermes-action", name);
  const whole = readFileSync(path, "utf8");
  box.write(path, `${whole}\noops: [`);
  const watch = box.start(["watch"]);
  await Promise.race([watch.finished, until(() => alerts().length === 2)]);
  expect(alerts()[1]).toMatch(new RegExp(`PROBLEM config[^]*${name}:\\d`));
  box.write(path, whole);
  await until(() => alerts().length === 3);
  expect(titlesOf(alerts())).toEqual(["PROBLEM budget", "PROBLEM config", "RESOLVED config"]);
});

test("a bot's problem ends when its gateway is retired, and unlistable profiles are one", async () => {
  const { box, alerts } = await hostWithPhone("", "none");
  manifest(box, QUICK);
  const pid = put(box, "default", "gateway.pid", { pid: process.pid });
  put(box, "default", "gateway_state.json", { platforms: { slack: { state: "fatal" } } });
  const watch = box.start(["watch"]);
  await watch.printed("PROBLEM bot");
  rmSync(pid);
  await watch.printed("RESOLVED bot");
  box.write(join(box.hermesHome, "profiles"), "no directory");
  await until(() => alerts().length === 3);
  expect(titlesOf(alerts())).toEqual([
    "PROBLEM bot:default:slack",
    "RESOLVED bot:default:slack",
    "PROBLEM profiles:unreadable",
  ]);
});

test("the primary is no fallback under Hermes' name for it, and an unpriced model leaves the budget open", async () => {
  const box = sandbox("none");
  const models = "model: {provider: openai, name: large}, fallback: [{provider: openai, name: small}]";
  manifest(box, `profiles: {news: {${models}}}\nbudget: {monthly_usd: 50}\n${QUICK}`);
  const config =
    "model: {provider: openai-api, default: large}\nfallback_providers: [{provider: openai-api, model: small}]";
  put(box, "news", "config.yaml", config);
  addSessions(box, "news", { ...grok, model: "large", billing_provider: "openai-api" });
  const { checks } = await box.json(["watch", "--once"]);
  expect(checks.filter(({ id }) => /^(fallback|budget)/.test(id))).toMatchObject([
    { id: "fallback:news", status: "pass" },
    { id: "budget", status: "warn", detail: expect.stringContaining("no price") },
  ]);
  expect((await box.run(["usage"])).stdout).toMatch(/USD 0.00 \+ unknown +at most USD 50.00 left/);
});

test("a monitoring pipeline that cannot start does not fill the audit log", async () => {
  const box = sandbox("none");
  box.userConfig(
    "runtime: {command: /no/hermes}\npipelines: {monitoring: {steps: [{name: explain, prompt: Explain.}]}}",
  );
  manifest(box, "alerts: {min_free_gb: 0, interval: 0.05, pipeline: monitoring}");
  home(box, "news");
  put(box, "news", "gateway.pid", {});
  const watch = box.start(["watch"]);
  await watch.printed("PROBLEM monitoring");
  put(box, "news", "cron/jobs.json", "{");
  await watch.printed("PROBLEM cron:news:unreadable");
  expect(readFileSync(join(box.state, "audit.jsonl"), "utf8").match(/denied/g)).toHaveLength(1);
});

test("an alert quotes no password or webhook from an address", () => {
  const error = "postgres://app:hunter2@db/x and https://hooks.slack.com/services/T0/B0/abcdef failed";
  expect(quote(error, [])).toBe("postgres://app:***@db/x and https://hooks.slack.com/services/*** failed");
});
