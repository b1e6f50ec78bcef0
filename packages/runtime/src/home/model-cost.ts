import { hasCode, unlessFaulty } from "@hermes-action/base";
import { DEFAULT_PROFILE, profileHome, profilesOf } from "./layout.js";
import { readModelUse, type Span } from "./model-use.js";
import { providerId } from "./providers.js";
import type { Tally } from "./sessions.js";

/** Hermes knows by itself that these are paid by subscription. */
const SUBSCRIPTIONS = ["openai-codex"];

export interface Price {
  /** Null where nothing is priced. */
  costUsd: number | null;
  basis: "included" | "actual" | "estimated" | "unknown";
}

export interface ModelCost {
  /** What is known. */
  usd: number;
  /** Some calls have no price, or one that cannot be true. The real cost is then higher. */
  hasUnpriced: boolean;
  /** The profiles whose records cannot be read, and are left out; `profiles/` if they cannot even be listed. */
  unreadable: string[];
}

/** To a millionth, so that the noise of adding floats shows nowhere. */
export function addUp(amounts: readonly number[]): number {
  return Math.round(amounts.reduce((sum, amount) => sum + amount, 0) * 1e6) / 1e6;
}

export function isIncluded(use: Pick<Tally, "provider" | "costStatus">, included: readonly string[]): boolean {
  if (use.costStatus === "included") return true;
  return [...SUBSCRIPTIONS, ...included].map(providerId).includes(providerId(use.provider ?? ""));
}

export function priceOf(tally: Tally, included: readonly string[]): Price {
  const { actualUsd, estimatedUsd, costStatus } = tally;
  if (isIncluded(tally, included)) return { costUsd: 0, basis: "included" };
  if (actualUsd || (actualUsd === 0 && costStatus === "actual")) return { costUsd: actualUsd, basis: "actual" };
  // Hermes records 0 for a model that it has no price for.
  if (costStatus === "unknown" || estimatedUsd === undefined || (!costStatus && estimatedUsd === 0))
    return { costUsd: estimatedUsd || null, basis: "unknown" };
  return { costUsd: estimatedUsd, basis: "estimated" };
}

/** As `modelCostIn`, for one profile. */
export function profileCostIn(root: string, profile: string, span: Span, included: readonly string[]): ModelCost {
  try {
    const prices = (readModelUse(profileHome(root, profile), span) ?? []).map((tally) => priceOf(tally, included));
    const usd = addUp(prices.map(({ costUsd }) => costUsd ?? 0));
    return { usd, hasUnpriced: prices.some(({ basis }) => basis === "unknown"), unreadable: [] };
  } catch (error) {
    if (!hasCode(error, "state_unavailable")) throw error;
    return { usd: 0, hasUnpriced: false, unreadable: [profile] };
  }
}

/**
 * What the models of all profiles under Hermes' root have cost in a span, such as a day. Prices are Hermes' estimates.
 * A session that lies within the span counts exactly; one that crosses an end is mostly divided by the times of its
 * answers, as `readModelUse` says. So show it as "about".
 */
export function modelCostIn(root: string, span: Span, included: readonly string[] = []): ModelCost {
  const profiles = unlessFaulty(() => profilesOf(root));
  const costs = (profiles ?? [DEFAULT_PROFILE]).map((profile) => profileCostIn(root, profile, span, included));
  return {
    usd: addUp(costs.map(({ usd }) => usd)),
    hasUnpriced: costs.some(({ hasUnpriced }) => hasUnpriced),
    unreadable: [...(profiles ? [] : ["profiles/"]), ...costs.flatMap((cost) => cost.unreadable)],
  };
}
