import { calledModel, type Session, tokensOf } from "@hermes-action/runtime/home";

/** From the surest to the least sure. A sum is as sure as its least sure part. */
const BASES = ["included", "actual", "estimated", "unknown"] as const;

const COUNTS = [
  "sessions",
  "unpricedSessions",
  "apiCalls",
  "inputTokens",
  "outputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "reasoningTokens",
  "totalTokens",
] as const;

export type Use = Record<(typeof COUNTS)[number], number> & {
  /** Null where nothing is priced. With `unpricedSessions`, it is the part that is. */
  costUsd: number | null;
  basis: (typeof BASES)[number];
};

export type ModelUse = Use & Record<"profile" | "provider" | "model", string>;

/** To a millionth, so that the noise of adding floats shows nowhere. */
export function addUp(amounts: readonly number[]): number {
  return Math.round(amounts.reduce((sum, amount) => sum + amount, 0) * 1e6) / 1e6;
}

export function isIncluded({ provider, costStatus }: Session, included: readonly string[]): boolean {
  return costStatus === "included" || included.some((name) => name.toLowerCase() === provider?.toLowerCase());
}

function priceOf(session: Session, included: readonly string[]): Pick<Use, "costUsd" | "basis"> {
  const { actualUsd, estimatedUsd, costStatus } = session;
  if (isIncluded(session, included)) return { costUsd: 0, basis: "included" };
  if (actualUsd || (actualUsd === 0 && costStatus === "actual")) return { costUsd: actualUsd, basis: "actual" };
  // Hermes records 0 for a model that it has no price for.
  if (costStatus === "unknown" || estimatedUsd === undefined || (!costStatus && estimatedUsd === 0))
    return { costUsd: estimatedUsd || null, basis: "unknown" };
  return { costUsd: estimatedUsd, basis: "estimated" };
}

export function sumOf(uses: readonly Use[]): Use {
  const counts = Object.fromEntries(COUNTS.map((name) => [name, addUp(uses.map((use) => use[name]))]));
  const basis = BASES.findLast((candidate) => uses.some((use) => use.basis === candidate)) ?? "actual";
  const cost = addUp(uses.map(({ costUsd }) => costUsd ?? 0));
  return {
    ...(counts as Record<(typeof COUNTS)[number], number>),
    costUsd: basis === "unknown" && cost === 0 ? null : cost,
    basis,
  };
}

/** One row for each combination of some labels, the costliest first. */
export function groupBy<Label extends "profile" | "provider" | "model">(
  uses: readonly ModelUse[],
  ...labels: Label[]
): (Record<Label, string> & Use)[] {
  const groups = new Map<string, ModelUse[]>();
  for (const use of uses) {
    const key = JSON.stringify(Object.fromEntries(labels.map((label) => [label, use[label]])));
    if (!groups.get(key)?.push(use)) groups.set(key, [use]);
  }
  return [...groups]
    .map(([key, members]) => ({ ...(JSON.parse(key) as Record<Label, string>), ...sumOf(members) }))
    .sort((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.totalTokens - a.totalTokens);
}

export function usesOf(profile: string, sessions: readonly Session[], included: readonly string[]): ModelUse[] {
  const each = sessions.filter(calledModel).map((session) => {
    const price = priceOf(session, included);
    const counts = { sessions: 1, unpricedSessions: Number(price.basis === "unknown"), totalTokens: tokensOf(session) };
    const labels = { profile, provider: session.provider ?? "unknown", model: session.model ?? "unknown" };
    return { ...session, ...labels, ...counts, ...price };
  });
  return groupBy(each, "profile", "provider", "model");
}
