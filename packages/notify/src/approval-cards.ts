import { shortId } from "@hermes-action/base";
import { actionView, describeReceipts } from "@hermes-action/engine";
import { type ApprovalRecord, isFinished, isOpenAction, type NotificationOf, type Store } from "@hermes-action/jobs";
import { decisionText, outcomeText, requestText, slackText } from "./card-text.js";
import type { Channels } from "./channels.js";
import { SENT, type Sender } from "./send-due.js";

type Card = NotificationOf<"approval">;

// An agent asks for the form a moment after it has prepared the action.
const HEAD_START_MS = 2000;
// Without a limit, a channel that is gone for good would keep the worker, and the message's text, for ever.
const GIVE_UP_AFTER_MS = 3600 * 1000;

export const APPROVE = "approve:";
export const REJECT = "reject:";

function isUnderReview(store: Store, { holder, reviewLease, createdAt }: ApprovalRecord): boolean {
  const isHeld = holder !== undefined;
  return (
    (!isHeld && Date.now() - createdAt < HEAD_START_MS) ||
    (reviewLease !== undefined && store.owners.isAlive(reviewLease))
  );
}

/** Puts each approval to its channels, and on Telegram follows it with the decision and the outcome. */
export function approvalCards(store: Store, channels: Channels, signal: AbortSignal): Sender<Card> {
  const { notifications } = store;

  async function ask(card: Card, approval: ApprovalRecord): Promise<void> {
    const content = store.content.approval(approval.id);
    if (!content) return;
    const { telegram } = channels.bot();
    const { text, file } = requestText(store, approval, content);
    // `text` is set once the file is there, so that a retry does not send it again.
    if (file && card.text === undefined) await telegram.sendFile(`approval-${shortId(approval.id)}.txt`, file, signal);
    notifications.update(card, { sends: card.sends + 1, text });
    const buttons = [
      { text: "Approve", data: APPROVE + card.id },
      { text: "Reject", data: REJECT + card.id },
    ];
    notifications.update(card, { messageId: await telegram.send(text, { buttons, signal }), ...SENT });
  }

  async function conclude(card: Card, approval: ApprovalRecord): Promise<void> {
    const jobId = approval.jobId ?? approval.revisionJobId;
    const job = jobId ? store.jobs.find(jobId) : undefined;
    const over = job ? job.finishedAt : approval.decidedAt;
    const { messageId: replyTo } = card;
    if (replyTo === undefined || Date.now() - (over ?? Date.now()) > GIVE_UP_AFTER_MS)
      return notifications.remove(card);
    if (card.text !== undefined) {
      await channels.bot().telegram.settle(replyTo, `${decisionText(approval)}\n\n${card.text}`, signal);
      notifications.update(card, { text: undefined, ...SENT });
    }
    // Whoever changes a skill says how that went.
    if (approval.kind === "skill") return notifications.remove(card);
    const actions = store.actions.ofApproval(approval.id);
    const isUnderWay = approval.status === "approved" && (approval.holder || actions.some(isOpenAction));
    if (job ? !isFinished(job.status) : isUnderWay) return;
    // A revision that succeeds speaks for itself, with its new approval.
    if (approval.status === "approved" || (job && !job.approvalId)) {
      const held = approval.usedAt
        ? "The call was let through. Hermes goes on with its work."
        : "Hermes had stopped waiting, so the call was NOT made.";
      await channels
        .bot()
        .telegram.send(job ? outcomeText(store, job) : describeReceipts(actions.map(actionView)) || held, {
          replyTo,
          signal,
        });
    }
    notifications.remove(card);
  }

  return {
    async send(card) {
      const approval = store.approvals.find(card.approvalId);
      if (approval.status !== "awaiting_approval") return conclude(card, approval);
      if (card.messageId !== undefined || isUnderReview(store, approval)) return;
      if (card.channel === "telegram") return ask(card, approval);
      await channels.send("slack", slackText(approval));
      notifications.remove(card);
    },
  };
}
