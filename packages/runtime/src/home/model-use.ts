// What a profile's models were used for in a span of time. Hermes keeps only running totals, so this divides them.
import { join } from "node:path";
import { groupBy } from "@hermes-action/base";
import { type Reader, readDatabase } from "./database.js";
import { calledModel, type Session, selectTallies, sessionOf, sessionsPath, type Tally, tallyOf } from "./sessions.js";

/** From 0.20: a session's totals for each model, provider and side task. The session's own row then repeats some. */
const BY_MODEL = "session_model_usage";
const ACTIVE_SINCE = "SELECT DISTINCT session_id FROM messages WHERE timestamp >= ?1";
const ANSWERS = "SELECT timestamp FROM messages WHERE session_id = ? AND role = 'assistant'";
const COUNTS = [
  "apiCalls",
  "inputTokens",
  "outputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "reasoningTokens",
] as const;
const COSTS = ["estimatedUsd", "actualUsd"] as const;
/** What is left when the same floats are added in another order. */
const NOISE_USD = 1e-9;

/** Epoch milliseconds. It holds the instants from `from` up to, and without, `until`. */
export interface Span {
  from: number;
  until: number;
}

/** A running total, and the times between which its calls were made, as far as they are known. */
type Total = Tally & { first: number; last?: number };
type Call = Tally & { at: number };

/** Where our plugin notes each call of a Hermes that has no totals by model. */
const meterPath = (home: string): string => join(home, "hermes-action-calls.db");

export const modelUseSources = (home: string): string[] => [
  sessionsPath(home),
  `${sessionsPath(home)}-wal`,
  meterPath(home),
];

const holds = ({ from, until }: Span, time: number): boolean => time >= from && time < until;

const bySession = <T extends Tally>(tallies: readonly T[]): Map<string, T[]> =>
  groupBy(tallies, ({ sessionId }) => sessionId);

/** All the calls of each session that has made one since then, oldest first. */
function notedCalls(home: string, since: number): Call[] {
  const where = "session_id IN (SELECT session_id FROM calls WHERE made_at >= ?) ORDER BY made_at";
  // The plugin makes the file a moment before its table.
  const rows = readDatabase(meterPath(home), (reader) =>
    reader.columnsOf("calls").length > 0 ? selectTallies(reader, "calls", where, since / 1000) : [],
  );
  return (rows ?? []).map((row) => ({ ...tallyOf(row), at: Number(row.made_at) * 1000 }));
}

/** Those that may have called a model in the span. A chat's `ended_at` says little, since it can be taken up again. */
function sessionsIn(reader: Reader, { from, until }: Span): Session[] {
  const signs = [
    "SELECT id FROM sessions WHERE started_at >= ?1",
    ...(reader.columnsOf("messages").length > 0 ? [ACTIVE_SINCE] : []),
    ...(reader.columnsOf(BY_MODEL).length > 0 ? [`SELECT session_id FROM ${BY_MODEL} WHERE last_seen >= ?1`] : []),
  ];
  const where = `id IN (${signs.join(" UNION ")}) AND started_at < ?2 ORDER BY started_at`;
  return selectTallies(reader, "sessions", where, from / 1000, until / 1000).map(sessionOf);
}

function totalsByModel(reader: Reader, sessions: readonly Session[]): Total[] {
  if (reader.columnsOf(BY_MODEL).length === 0) return [];
  const ids = JSON.stringify(sessions.map(({ sessionId }) => sessionId));
  const where = "session_id IN (SELECT value FROM json_each(?)) ORDER BY first_seen";
  return selectTallies(reader, BY_MODEL, where, ids).map((row) => ({
    ...tallyOf(row),
    first: Number(row.first_seen) * 1000,
    last: Number(row.last_seen) * 1000,
  }));
}

/** A session's totals, the conversation's oldest first. No call is in two of them. */
function totalsOf(session: Session, byModel: readonly Total[]): Total[] {
  const conversation = byModel.filter(({ task }) => !task);
  // A side task that names no provider, and so has no price, has used the session's.
  const sideTasks = byModel.flatMap((total) => {
    const isUnnamed = (total.provider ?? "auto") === "auto" && !total.estimatedUsd;
    return total.task ? { ...total, provider: isUnnamed ? session.provider : total.provider } : [];
  });
  return [...(conversation.length > 0 ? conversation : [{ ...session, first: session.startedAt }]), ...sideTasks];
}

/** What is left of a total without the calls that are counted one by one. */
function without(total: Total, calls: readonly Call[]): Total {
  const rest = { ...total };
  for (const call of calls)
    for (const name of [...COUNTS, "estimatedUsd"] as const)
      rest[name] = Math.max(0, (rest[name] ?? 0) - (call[name] ?? 0));
  return (rest.estimatedUsd ?? 0) < NOISE_USD && calls.length > 0 ? { ...rest, estimatedUsd: 0 } : rest;
}

/** When a total's calls were made. Each of the model's answers in the session stands for one. */
function timesOf({ first, last, apiCalls }: Total, answers: readonly number[], firstNoted = Infinity): number[] {
  const between = answers.filter((time) => time >= first && time < Math.min(last ?? Infinity, firstNoted));
  if (last === undefined || last >= firstNoted) return between.length > 0 ? between : [first];
  return apiCalls > 2 && between.length > 0 ? [...between, last] : [first, last];
}

/** Counts are rounded at both ends of the span, so that the parts of a total add up to it. */
function partIn(span: Span, total: Total, times: readonly number[]): Tally[] {
  const shareBefore = (end: number): number => times.filter((time) => time < end).length / times.length;
  const [low, high] = [shareBefore(span.from), shareBefore(span.until)];
  if (low === high) return [];
  const part = { ...total };
  for (const name of COUNTS) part[name] = Math.round(total[name] * high) - Math.round(total[name] * low);
  for (const name of COSTS) part[name] &&= part[name] * (high - low);
  return [part];
}

function dividedTotals(reader: Reader, span: Span, noted: ReadonlyMap<string, Call[]>): Tally[] {
  const sessions = sessionsIn(reader, span);
  const byModel = bySession(totalsByModel(reader, sessions));
  const hasMessages = reader.columnsOf("messages").length > 0;
  const later = hasMessages ? reader.all(ACTIVE_SINCE, span.until / 1000) : [];
  const goingOn = new Set(later.map((row) => row.session_id));
  return sessions.flatMap((session) => {
    const { sessionId, startedAt } = session;
    const crosses = hasMessages && (startedAt < span.from || goingOn.has(sessionId));
    const rows = crosses ? reader.all(ANSWERS, sessionId) : [];
    const answers = rows.map(({ timestamp }) => Number(timestamp) * 1000);
    const calls = (noted.get(sessionId) ?? []).filter(({ task }) => !task);
    return totalsOf(session, byModel.get(sessionId) ?? []).flatMap((total, index) =>
      index === 0
        ? partIn(span, without(total, calls), timesOf(total, answers, calls[0]?.at))
        : partIn(span, total, timesOf(total, answers)),
    );
  });
}

/**
 * A profile's model calls in a span, subagents and side tasks included. Undefined if Hermes has no state.db there.
 *
 * It is exact for a total that lies within the span, and for the calls that our plugin has noted. A total that crosses
 * an end of the span is divided evenly among the model's answers, so the spans add up but each is an estimate. Before
 * 0.20 Hermes records no side task, and only the plugin's notes have them.
 */
export function readModelUse(home: string, span: Span): Tally[] | undefined {
  let noted: Call[] = [];
  const totals = readDatabase(sessionsPath(home), (reader) => {
    // After Hermes' totals are pinned, so that a call which is made meanwhile cannot be taken for an unnoted one.
    reader.columnsOf("sessions");
    noted = notedCalls(home, span.from);
    return dividedTotals(reader, span, bySession(noted));
  });
  const calls = noted.filter(({ at }) => holds(span, at));
  return totals && [...totals, ...calls].filter((tally) => calledModel(tally) || tally.impossibleCost !== undefined);
}
