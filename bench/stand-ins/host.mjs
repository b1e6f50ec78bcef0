import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";

const PROFILES = 8;
const SESSIONS = 1000;

function addSessions(path) {
  const db = new DatabaseSync(path);
  db.exec(`CREATE TABLE sessions AS
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${SESSIONS})
    SELECT 'session-' || n AS id, 'cli' AS source, 'some-model' AS model, unixepoch() - n * 60 AS started_at,
      unixepoch() - n * 60 + 30 AS ended_at, 1000 AS input_tokens, 100 AS output_tokens, 0 AS cache_read_tokens,
      0 AS cache_write_tokens, 0 AS reasoning_tokens, 'some-provider' AS billing_provider, NULL AS billing_base_url,
      0.001 AS estimated_cost_usd, NULL AS actual_cost_usd, 'estimated' AS cost_status, 1 AS api_call_count
    FROM numbers`);
  db.close();
}

/** A manifest, a vault and the files of a healthy Hermes, so that `watch` has a real host's worth to read. */
export function furnishHost(box) {
  const manifest = { version: 1, budget: { monthly_usd: 100 }, alerts: { min_free_gb: 0 }, inbox: {} };
  box.write(join(box.home, ".config/hermes-action/host.yaml"), JSON.stringify(manifest));
  mkdirSync(join(box.home, "Vault"));
  const next_run_at = new Date(Date.now() + 3_600_000);
  const jobs = ["a", "b", "c"].map((id) => ({ id, name: id, enabled: true, last_status: "ok", next_run_at }));
  for (let number = 1; number <= PROFILES; number++) {
    const home = join(box.hermesHome, "profiles", `profile-${number}`);
    const put = (name, content) => box.write(join(home, name), JSON.stringify(content));
    put("config.yaml", { model: { provider: "some-provider", default: "some-model" } });
    put("gateway.pid", { pid: process.pid, kind: "hermes-gateway" });
    put("gateway_state.json", { gateway_state: "running", platforms: {} });
    put("cron/.tick.lock", "");
    put("cron/jobs.json", { jobs });
    addSessions(join(home, "state.db"));
  }
}
