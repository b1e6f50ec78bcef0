// /status and /pending.
import { type Budget, type Controls, formatTime, shortId, visibleLine } from "@hermes-action/base";
import { actionView, budget, headingOf } from "@hermes-action/engine";
import type { ActionRecord, ApprovalRecord, JobRecord } from "@hermes-action/jobs";
import { pauseLine } from "./stop.js";
import { numbered, paragraphs, say, type Turn } from "./turn.js";

const MAX_JOBS = 20;
// Telegram lets a bot send about 20 messages a minute to a group.
const MAX_CARDS = 10;
const MAX_EXPIRED = 10;
const ALL = 100_000;

function actionsLine({ texts, locale }: Turn, [first, ...rest]: readonly ActionRecord[]): string | undefined {
  return first && `${headingOf(actionView(first), locale)}${rest.length > 0 ? texts.andMore(rest.length) : ""}`;
}

function jobLine(turn: Turn, { id, kind, summary, startedAt }: JobRecord): string {
  const { store, texts, locale } = turn;
  const actions = kind === "commit" ? actionsLine(turn, store.actions.ofJob(id)) : undefined;
  const what = actions ?? visibleLine(`${texts.jobKinds[kind]} (${summary.profile ?? summary.presetName})`);
  return `${what}\n   ${startedAt ? texts.since(formatTime(startedAt, locale)) : texts.queued} · ${shortId(id)}`;
}

export const awayLine = ({ texts, locale }: Turn, { away }: Controls): string | undefined =>
  away && texts.awayUntil(formatTime(Date.parse(away.until), locale));

export function budgetLines({ texts, locale }: Turn, figures: Budget): string {
  const { spentUsd, limitUsd, isSpent, hasUnpriced, unreadable } = figures;
  return [
    isSpent ? budget.spentNotice(figures, locale) : texts.budget(spentUsd.toFixed(2), limitUsd.toFixed(2)),
    ...(hasUnpriced ? [texts.unpriced] : []),
    ...(unreadable.length > 0 ? [texts.uncounted(visibleLine(unreadable.join(", ")))] : []),
  ].join("\n");
}

export async function status(turn: Turn): Promise<void> {
  const { store, bot, methods, texts } = turn;
  const controls = await methods.controls({});
  const { pause, counts } = controls;
  const jobs = [...store.jobs.running(), ...store.jobs.list({ status: "queued", limit: ALL }).reverse()];
  const { entries, choices } = numbered(turn, jobs, {
    most: MAX_JOBS,
    command: "jobs list",
    entryOf: (job) => jobLine(turn, job),
    choiceFor: ({ id }) => ({ label: texts.buttons.cancel, intent: { verb: "cancel", jobId: id } }),
  });
  const text = paragraphs(
    pause ? pauseLine(turn, pause) : texts.notPaused,
    bot.isFallback && texts.brokenConfig,
    awayLine(turn, controls),
    [texts.work(counts.running, counts.queued), ...entries].join("\n"),
    `${texts.waiting(counts.waiting)}\n${texts.grants(counts.grants)}`,
    controls.budget && budgetLines(turn, controls.budget),
  );
  await say(turn, text, choices);
}

function expiredLine(turn: Turn, { id, kind, summary, expiresAt }: ApprovalRecord): string {
  const { store, texts, locale } = turn;
  const actions = kind === "calls" ? actionsLine(turn, store.actions.ofApproval(id)) : undefined;
  const what = actions ?? visibleLine(`${texts.jobKinds.task} (${summary.profile ?? summary.presetName})`);
  return `${what}\n   ${formatTime(expiresAt, locale)}`;
}

/** Sends the cards that have been out of sight longest, so that asking again brings the others. */
export async function pending(turn: Turn): Promise<void> {
  const { store, texts } = turn;
  const { approvals, notifications } = store;
  const waiting = approvals.count("awaiting_approval");
  const cards = notifications.cards().filter(({ approvalId }) => approvals.isPending(approvalId));
  const called = cards.toSorted((one, other) => (one.shownAt ?? 0) - (other.shownAt ?? 0)).slice(0, MAX_CARDS);
  const expired = approvals.list({ status: "expired", limit: ALL }).filter(({ id }) => approvals.canAskAgain(id));
  const { entries, choices } = numbered(turn, expired, {
    most: MAX_EXPIRED,
    command: "approvals list --status expired",
    entryOf: (approval) => expiredLine(turn, approval),
    choiceFor: ({ id }) => ({ label: texts.buttons.askAgain, intent: { verb: "askAgain", approvalId: id } }),
  });
  const text = paragraphs(
    texts.waiting(waiting),
    called.length > 0 && texts.cardsFollow(called.length, cards.length - called.length),
    waiting > cards.length && texts.notOnPhone(waiting - cards.length),
    entries.length > 0 && [texts.expired, ...entries].join("\n"),
  );
  await say(turn, text, choices);
  store.atomically(() => {
    for (const card of called) notifications.update(card, { calledAt: Date.now() });
  });
}
