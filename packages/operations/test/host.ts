// Writes a host's files as Hermes 0.14 and 0.18 do.
import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { MockTelegram, sandbox } from "@hermes-action/fixtures/vitest";
import { Clock } from "@hermes-action/jobs";
import { DatabaseSync } from "@photostructure/sqlite";
import { onTestFinished, vi } from "vitest";

export const manifest = (box, yaml = "") =>
  box.write(join(box.home, ".config/hermes-action/host.yaml"), `version: 1\n${yaml}`);

/** Until the test ends it is this time, or whichever is set next, and the store does not doubt that. */
export function at(time) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(time) });
  const believed = vi.spyOn(Clock.prototype, "believed").mockImplementation(() => Date.now());
  onTestFinished(() => {
    believed.mockRestore();
    vi.useRealTimers();
  });
}

export function home(box, profile) {
  const path = profile === "default" ? box.hermesHome : join(box.hermesHome, "profiles", profile);
  mkdirSync(path, { recursive: true });
  return path;
}

export const put = (box, profile, name, content) =>
  box.write(join(home(box, profile), name), typeof content === "string" ? content : JSON.stringify(content));

/** Returns the connection, which stays open as a running Hermes' does. */
export function addSessions(box, profile, ...sessions) {
  const db = new DatabaseSync(join(home(box, profile), "state.db"), { timeout: 10_000 });
  onTestFinished(() => db.isOpen && db.close());
  db.exec(`PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS sessions (
    id TEXT PRIMARY KEY, source TEXT NOT NULL DEFAULT 'cli', model TEXT, system_prompt TEXT, started_at REAL NOT NULL,
    ended_at REAL, input_tokens INTEGER DEFAULT 0, output_tokens INTEGER DEFAULT 0, cache_read_tokens INTEGER DEFAULT 0,
    cache_write_tokens INTEGER DEFAULT 0, reasoning_tokens INTEGER DEFAULT 0, billing_provider TEXT, billing_base_url TEXT,
    estimated_cost_usd REAL, actual_cost_usd REAL, cost_status TEXT, api_call_count INTEGER DEFAULT 0)`);
  for (const { at = Date.now(), ...fields } of sessions) {
    const row = { id: crypto.randomUUID(), started_at: new Date(at).getTime() / 1000, ...fields };
    const names = Object.keys(row);
    db.prepare(`INSERT INTO sessions (${names}) VALUES (${names.map(() => "?")})`).run(...Object.values(row));
  }
  return db;
}

const call = { input_tokens: 1000, output_tokens: 100, api_call_count: 1 };
export const grok = {
  ...call,
  model: "grok-4.3",
  billing_provider: "xai-oauth",
  estimated_cost_usd: 0,
  cost_status: "unknown",
};
export const sonnet = (usd) => ({
  ...call,
  model: "claude-sonnet-4-6",
  billing_provider: "anthropic",
  estimated_cost_usd: usd,
  cost_status: "estimated",
});

/** A sandbox whose config has a bot. `alerts()` lists what the owner has been sent, without the requests for approval. */
export async function hostWithPhone(config = "", version?) {
  const box = sandbox(version);
  const telegram = new MockTelegram();
  const bot = `telegram: {token_env: BOT, chat_id: ${telegram.chatId}, approvers: [${telegram.chatId}], api_root: "${await telegram.start()}"}\n`;
  onTestFinished(() => telegram.stop());
  const configure = (yaml) => box.userConfig(bot + yaml);
  const secrets = (lines) =>
    box.write("../home/.config/hermes-action/secrets.env", `BOT=${telegram.token}\n${lines}`, 0o600);
  configure(config);
  secrets("");
  const alerts = () => telegram.messages.flatMap(({ text }) => (text?.startsWith("hermes-action on") ? text : []));
  return { box, telegram, configure, secrets, alerts };
}

/** One round; the ids of the checks that fail. */
export async function failing(box) {
  const { checks, error } = await box.json(["watch", "--once"]);
  if (error) throw new Error(error.message);
  return checks.flatMap(({ id, status }) => (status === "fail" ? id : []));
}

/** Runs one statement on the store, as another process would. */
export function inStore(box, sql) {
  const db = new DatabaseSync(join(box.state, "store.db"), { timeout: 10_000 });
  try {
    return db.prepare(sql).all();
  } finally {
    db.close();
  }
}

export const titlesOf = (texts) => texts.join("\n").match(/^(PROBLEM|RESOLVED|CAME AND WENT) [\w:]+/gm) ?? [];

/** A healthy gateway of the profile news, whose cron jobs of these ids have failed. */
export function failCronJobs(box, ...ids) {
  put(box, "news", "gateway.pid", { pid: process.pid, kind: "hermes-gateway" });
  put(box, "news", "cron/.tick.lock", "");
  const failed = { enabled: true, state: "scheduled", next_run_at: "2100-01-02T00:00:00Z", last_status: "error" };
  const path = put(box, "news", "cron/next.json", { jobs: ids.map((id) => ({ id, name: id, ...failed })) });
  renameSync(path, join(path, "../jobs.json"));
}
