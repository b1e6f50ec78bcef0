import { groupBy, pick } from "@hermes-action/base";
import { addUp, priceOf, type Tally, tokensOf } from "@hermes-action/runtime/home";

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

export type ModelUse = Use &
  Record<"profile" | "provider" | "model", string> & {
    /** It has answered in place of the profile's usual model. */
    fallback?: true;
  };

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

export const costliestFirst = (a: Use, b: Use): number =>
  (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.totalTokens - a.totalTokens;

/** One row for each combination of some labels, the costliest first. */
export function sumsBy<Label extends "profile" | "provider" | "model">(
  uses: readonly ModelUse[],
  ...labels: Label[]
): (Pick<ModelUse, Label> & Use)[] {
  const groups = groupBy(uses, (use) => JSON.stringify(pick(use, ...labels)));
  return [...groups.values()]
    .map((members) => ({ ...pick(members[0], ...labels), ...sumOf(members) }))
    .sort(costliestFirst);
}

/** A session counts once, although it may have used several models. A side task is none. */
export function usesOf(
  profile: string,
  tallies: readonly Tally[],
  included: readonly string[],
  isFallback: (tally: Tally) => boolean,
): ModelUse[] {
  const [counted, unpriced] = [new Set<string>(), new Set<string>()];
  const once = (seen: Set<string>, id: string): number => {
    if (seen.has(id)) return 0;
    seen.add(id);
    return 1;
  };
  const each = tallies.map((tally) => {
    const price = priceOf(tally, included);
    const counts = {
      sessions: tally.task ? 0 : once(counted, tally.sessionId),
      unpricedSessions: price.basis === "unknown" ? once(unpriced, tally.sessionId) : 0,
      totalTokens: tokensOf(tally),
    };
    const labels = { profile, provider: tally.provider ?? "unknown", model: tally.model ?? "unknown" };
    return { ...tally, ...labels, ...counts, ...price };
  });
  const ofFallbacks = each.filter((use) => !use.task && isFallback(use));
  return sumsBy(each, "profile", "provider", "model").map((row) =>
    ofFallbacks.some(({ provider, model }) => provider === row.provider && model === row.model)
      ? { ...row, fallback: true }
      : row,
  );
}
