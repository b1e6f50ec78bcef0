import { type Locale, shortId } from "@hermes-action/base";
import { clip, MAX_MESSAGE } from "@hermes-action/channels";
import { describeCard, describeRisks, receiptsOf, reportReceipts } from "@hermes-action/engine";
import type { ApprovalContent, ApprovalRecord, Store } from "@hermes-action/jobs";
import { CARD_TEXTS } from "./card-texts.js";

// The rest is kept for the line that says how it was decided.
const ROOM = MAX_MESSAGE - 200;
const FACTS_ROOM = 1200;
const HISTORY_ROOM = 600;
const BESIDES_ROOM = 500;

const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join("\n\n");

function howToReply(
  store: Store,
  id: string,
  { subject }: ApprovalContent,
  names: string[],
  { language }: Locale,
): string {
  const { replies, replyLead, replyWays } = CARD_TEXTS[language];
  const actions = store.actions.ofApproval(id);
  const canEdit = actions.length > 0 && actions.every(({ timing }) => timing !== "session");
  const canRevise = subject.kind === "task" || (subject.kind === "calls" && subject.rehearsed);
  const ways = [
    ...(canEdit ? [replies.substitute, replies.set(names.slice(0, 6))] : []),
    ...(canRevise ? [replies.revise] : []),
  ];
  return ways.length > 0 ? replyLead + replyWays(ways) : "";
}

/** A yes may depend on what else the rehearsal did or was refused, and no other message has told of that. */
function besides(store: Store, { id, parentJobId }: ApprovalRecord, locale: Locale): string {
  if (!parentJobId || store.jobs.find(parentJobId).kind !== "rehearsal") return "";
  const others = receiptsOf(store, parentJobId).filter(({ approvalId }) => approvalId !== id);
  if (others.length === 0) return "";
  return `${CARD_TEXTS[locale.language].besides}\n${reportReceipts(others, BESIDES_ROOM, locale)}`;
}

/** The message and, where that cannot hold all that a yes covers, a file that does. */
export function requestText(
  store: Store,
  approval: ApprovalRecord,
  stored: ApprovalContent,
  locale: Locale,
): { text: string; file?: string } {
  const texts = CARD_TEXTS[locale.language];
  const { title, history, covered, overviews, background, facts, names } = describeCard(
    store,
    approval,
    stored,
    locale,
  );
  const others = besides(store, approval, locale);
  const end = paragraphs(howToReply(store, approval.id, stored, names, locale), texts.approval(shortId(approval.id)));
  const withBackground = (text: string): string => paragraphs(title, history, covered, others, text, facts, end);
  const whole = withBackground(background);
  if (whole.length <= ROOM) return { text: whole };

  const left = ROOM - withBackground(`\n${texts.shortened}`).length;
  if (background && left > 1) return { text: withBackground(`${clip(background, left)}\n${texts.shortened}`) };

  const warning =
    overviews.length > 0 ? texts.onlySummary(store.actions.ofApproval(approval.id).length) : texts.onlyStart;
  const around = (body: string): string =>
    paragraphs(title, warning, clip(history, HISTORY_ROOM), body, clip(paragraphs(others, facts), FACTS_ROOM), end);
  const room = ROOM - around("").length - 2;
  const body = overviews.find(({ length }) => length <= room) ?? clip(overviews.at(-1) ?? covered, room);
  return { text: around(body), file: whole };
}

/** What a card still says once it has been decided, when a reply can change nothing. */
export function withoutHowToReply(text: string): string {
  const parts = text.split("\n\n");
  const isHowToReply = Object.values(CARD_TEXTS).some(({ replyLead }) => parts.at(-2)?.startsWith(replyLead));
  return isHowToReply ? parts.toSpliced(-2, 1).join("\n\n") : text;
}

export function decisionText(store: Store, approval: ApprovalRecord, { language }: Locale): string {
  const texts = CARD_TEXTS[language];
  const { id, status, decidedBy, replacedBy, revisionJobId } = approval;
  const by = texts.decider(clip(String(decidedBy?.principal), 80), String(decidedBy?.channel ?? decidedBy?.transport));
  const actions = store.actions.ofApproval(id);
  const picked = actions.filter(({ code }) => code !== "not_picked");
  if (replacedBy) return texts.edited(by, shortId(replacedBy));
  if (revisionJobId) return texts.sentBack(by);
  if (status === "expired") return texts.expired;
  if (status === "rejected")
    return actions.some((action) => action.status === "skipped") ? texts.withdrawn : texts.rejected(by);
  const only = picked.length < actions.length ? clip(picked.map(({ position }) => position).join(), 60) : undefined;
  return texts.approved(by, only);
}

/** Slack cannot answer and has more readers, so it gets no content. */
export function slackText(store: Store, approval: ApprovalRecord, { language }: Locale): string {
  const { asks, slack } = CARD_TEXTS[language];
  const { id, kind, origin, summary, askedAgainFrom } = approval;
  const what = {
    calls: asks.calls(store.actions.ofApproval(id).length),
    task: asks.task(summary.presetName),
    command: asks.command,
    skill: asks.skill(String(summary.skill)),
  };
  const [risks, command] = [
    describeRisks(summary.detectedRisks, language),
    `hermes-action approvals approve ${shortId(id)}`,
  ];
  return slack(origin.principal, what[kind], askedAgainFrom !== undefined, risks, command);
}
