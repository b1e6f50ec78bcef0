// A month of model costs and of the owner's decisions, day by day.
import { setImmediate } from "node:timers/promises";
import { addDays, type Budget, chooseMonth, dateAt, median, momentOf } from "@hermes-action/base";
import { budget } from "@hermes-action/engine";
import type { StoreContext } from "@hermes-action/engine/context";
import { type ApprovalRecord, RECORD_LIFETIME_MS, type Span } from "@hermes-action/jobs";
import { addUp, hermesRoot, profileCostIn, profilesOf } from "@hermes-action/runtime/home";
import { zoneOf } from "../zone.js";

export interface Costs {
  month: string;
  /** Every day of the month. Those still to come have no figures. */
  days: { date: string; usd?: number; taps?: number }[];
  /** Metered model use, most first. */
  profiles: { profile: string; usd: number }[];
  /** Some calls have no price, or some records cannot be read. */
  isPartial: boolean;
  /** Only for the current month. */
  budget?: Budget;
  /** Only if the month began earlier: the first day whose decisions are all kept. */
  decisionsFrom?: string;
  decisions: Record<"approved" | "edited" | "rejected" | "expired", number> & { medianSecondsToYes?: number };
}

/** Agents, grants and the inbox decide too, but nobody taps for them. Records before format 6 do not say who it was. */
const isByPerson = ({ decidedBy }: ApprovalRecord): boolean =>
  decidedBy?.byPerson ?? (decidedBy?.channel !== undefined && !/^(grant|host):/.test(decidedBy.principal));

function decisionsIn(approvals: readonly ApprovalRecord[]): Costs["decisions"] {
  const decided = approvals.filter(isByPerson);
  const yeses = decided.filter(({ status }) => status === "approved");
  const edited = decided.filter(({ replacedBy, revisionJobId }) => replacedBy ?? revisionJobId).length;
  const waitMs = median(yeses.map(({ createdAt, decidedAt = 0 }) => Math.max(0, decidedAt - createdAt)));
  return {
    ...{ approved: yeses.length, edited, rejected: decided.length - yeses.length - edited },
    expired: approvals.filter(({ status }) => status === "expired").length,
    ...(waitMs !== undefined && { medianSecondsToYes: waitMs / 1000 }),
  };
}

/** An approval is kept as long as its title, or else as any record. */
function keptMs(context: StoreContext): number {
  try {
    return Math.max(RECORD_LIFETIME_MS, context.withConfig().config.actions.retention * 1000);
  } catch {
    return RECORD_LIFETIME_MS;
  }
}

export async function costs(context: StoreContext, input: { month?: string }): Promise<Costs> {
  const [root, timeZone, now] = [hermesRoot(context.env), zoneOf(context), Date.now()];
  const month = chooseMonth(input.month, now, timeZone);
  const included = budget.includedProviders(context.env);
  let isPartial = false;
  const costOf = async (profile: string, span: Span): Promise<number> => {
    // Hermes' databases can be large, and a stop must get through meanwhile.
    await setImmediate();
    const { usd, hasUnpriced, unreadable } = profileCostIn(root, profile, span, included);
    isPartial ||= hasUnpriced || unreadable.length > 0;
    return usd;
  };

  const profiles: Costs["profiles"] = [];
  for (const profile of profilesOf(root)) profiles.push({ profile, usd: await costOf(profile, month) });
  const spending = profiles.filter(({ usd }) => usd > 0).sort((a, b) => b.usd - a.usd);
  const firstKept = addDays(dateAt(Math.max(0, now - keptMs(context)), timeZone), 1);
  const kept = { from: Math.max(month.from, momentOf(firstKept, "00:00", timeZone)), until: month.until };
  const approvals = (await context.store()).history.decidedApprovals(kept);
  const taps = approvals.filter(isByPerson).map(({ decidedAt = 0 }) => decidedAt);
  const days: Costs["days"] = [];
  for (let date = dateAt(month.from, timeZone); date.startsWith(month.name); date = addDays(date, 1)) {
    const [from, until] = [momentOf(date, "00:00", timeZone), momentOf(addDays(date, 1), "00:00", timeZone)];
    const amounts: number[] = [];
    for (const { profile } of from > now ? [] : spending) amounts.push(await costOf(profile, { from, until }));
    const count = taps.filter((at) => at >= from && at < until).length;
    days.push(from > now ? { date } : { date, usd: addUp(amounts), ...(from >= kept.from && { taps: count }) });
  }
  const current = await budget.show(context);
  return {
    ...{ month: month.name, days, profiles: spending, isPartial, decisions: decisionsIn(approvals) },
    ...(kept.from > month.from && { decisionsFrom: firstKept }),
    ...(current?.month === month.name && { budget: current }),
  };
}
