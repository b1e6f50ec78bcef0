import { statSync } from "node:fs";
import { join } from "node:path";
import { BridgeError, messageOf } from "@hermes-action/base";
import { DatabaseSync } from "@photostructure/sqlite";

const BUSY_TIMEOUT_MS = 3000;

/** A row of Hermes' `sessions` table. It keeps the model that a session began with, and the first provider to answer. */
export interface Session {
  source?: string;
  model?: string;
  provider?: string;
  baseUrl?: string;
  /** Epoch milliseconds. */
  startedAt: number;
  hasEnded: boolean;
  apiCalls: number;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  reasoningTokens: number;
  estimatedUsd?: number;
  actualUsd?: number;
  costStatus?: string;
}

// Never `*`: a row also holds its system prompt. Columns come and go with Hermes' versions.
const COLUMNS =
  /^(source|model|(started|ended)_at|api_call_count|\w+_tokens|billing_(provider|base_url)|\w+_cost_usd|cost_status)$/;

export const sessionsPath = (home: string): string => join(home, "state.db");

const text = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined);
const amount = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : undefined;

function sessionOf(row: Record<string, unknown>): Session {
  return {
    source: text(row.source),
    model: text(row.model),
    provider: text(row.billing_provider),
    baseUrl: text(row.billing_base_url),
    startedAt: Number(row.started_at) * 1000,
    hasEnded: row.ended_at !== null,
    apiCalls: amount(row.api_call_count) ?? 0,
    inputTokens: amount(row.input_tokens) ?? 0,
    outputTokens: amount(row.output_tokens) ?? 0,
    cacheReadTokens: amount(row.cache_read_tokens) ?? 0,
    cacheWriteTokens: amount(row.cache_write_tokens) ?? 0,
    reasoningTokens: amount(row.reasoning_tokens) ?? 0,
    estimatedUsd: amount(row.estimated_cost_usd),
    actualUsd: amount(row.actual_cost_usd),
    costStatus: text(row.cost_status),
  };
}

function query(path: string, from: number, until: number): Session[] {
  const database = new DatabaseSync(path, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    const present = database.prepare("SELECT name FROM pragma_table_info('sessions')").all() as { name: string }[];
    const names = present.map(({ name }) => name).filter((name) => COLUMNS.test(name));
    if (!names.includes("input_tokens")) throw new Error("it has no table of sessions with their tokens");
    const sql = `SELECT ${names.join(", ")} FROM sessions WHERE started_at >= ? AND started_at < ? ORDER BY started_at`;
    return (database.prepare(sql).all(from / 1000, until / 1000) as Record<string, unknown>[]).map(sessionOf);
  } finally {
    database.close();
  }
}

/** The sessions that began in a span, oldest first, read while Hermes may be writing. Undefined without a state.db. */
export function readSessions(home: string, from: number, until = Number.MAX_SAFE_INTEGER): Session[] | undefined {
  const path = sessionsPath(home);
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Error("it is not a regular file");
    return stats && query(path, from, until);
  } catch (error) {
    const hint = "Check its permissions, or restore it from a backup.";
    throw new BridgeError("state_unavailable", `${path} cannot be read: ${messageOf(error)}.`, hint);
  }
}

/** Hermes counts cached tokens apart from the input, and reasoning as part of the output. */
export function tokensOf(use: Pick<Session, `${"input" | "output" | "cacheRead" | "cacheWrite"}Tokens`>): number {
  return use.inputTokens + use.cacheReadTokens + use.cacheWriteTokens + use.outputTokens;
}

/** A session whose first call failed has a row too. */
export function calledModel(session: Session): boolean {
  return session.apiCalls > 0 || tokensOf(session) > 0 || Boolean(session.actualUsd || session.estimatedUsd);
}
