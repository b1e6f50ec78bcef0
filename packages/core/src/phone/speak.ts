import { shortId } from "@hermes-action/base";
import { postToSlack } from "@hermes-action/channels";
import { type ApprovalRecord, isFinished, type Message } from "@hermes-action/jobs";
import type { Line } from "./line.js";
import { decisionText, outcomeText, requestText, slackText } from "./wording.js";

// An agent asks for the form a moment after it has prepared the action.
const HEAD_START_MS = 2000;
// Without a limit, a channel that is gone for good would keep the worker, and the message's text, for ever.
const GIVE_UP_AFTER_MS = 3600 * 1000;

export const APPROVE = "approve:";
export const REJECT = "reject:";

function isAttended({ store }: Line, { attendant, createdAt, summary }: ApprovalRecord): boolean {
  return (
    (summary.tool === undefined && Date.now() - createdAt < HEAD_START_MS) ||
    (attendant !== undefined && store.owners.isAlive(attendant))
  );
}

async function ask(line: Line, message: Message, approval: ApprovalRecord): Promise<void> {
  const { store, signal } = line;
  const work = store.content.work(approval.id);
  if (!work) return;
  const { telegram } = line.bot();
  const { text, file } = requestText(approval, work);
  // `text` is set once the file is there, so that a retry does not send it again.
  if (file && message.text === null) await telegram.sendFile(`approval-${shortId(approval.id)}.txt`, file, signal);
  store.messages.update(message, { attempts: message.attempts + 1, text });
  const buttons = [
    { text: "Approve", data: APPROVE + message.nonce },
    { text: "Reject", data: REJECT + message.nonce },
  ];
  store.messages.update(message, { messageId: await telegram.send(text, { buttons, signal }), sendFault: null });
}

/** Shows the decision on the message, and then the outcome below it. */
async function conclude(line: Line, message: Message, approval: ApprovalRecord): Promise<void> {
  const { store, signal } = line;
  const jobId = approval.jobId ?? approval.revisionJobId;
  const job = jobId ? store.jobs.find(jobId) : undefined;
  const over = job ? job.finishedAt : approval.decidedAt;
  if (message.messageId === null || Date.now() - (over ?? Date.now()) > GIVE_UP_AFTER_MS)
    return store.messages.remove(message);

  const replyTo = message.messageId;
  if (message.text !== null) {
    await line.bot().telegram.settle(replyTo, `${decisionText(approval)}\n\n${message.text}`, signal);
    store.messages.update(message, { text: null, sendFault: null });
  }
  // Whoever changes a skill says how that went.
  if (approval.summary.skill) return store.messages.remove(message);
  if (job ? !isFinished(job.status) : approval.status === "approved" && !approval.usedAt) return;
  // A revision that succeeds speaks for itself, with its new approval.
  if (approval.status === "approved" || (job && !job.approvalId)) {
    const text = job
      ? outcomeText(job, store.content.report(job.id, { offset: 0, bytes: 64 * 1024 }))
      : "The call was let through. Hermes goes on with its work.";
    await line.bot().telegram.send(text, { replyTo, signal });
  }
  store.messages.remove(message);
}

/** Says the next thing that is due about one approval, if anything is. */
export async function speak(line: Line, message: Message): Promise<void> {
  const { store } = line;
  const approval = store.approvals.find(message.approvalId);
  if (approval.status !== "awaiting_approval") return conclude(line, message, approval);
  if (message.messageId !== null || isAttended(line, approval)) return;
  if (message.channel === "telegram") return ask(line, message, approval);
  await postToSlack(line.slackWebhook(), slackText(approval));
  store.messages.remove(message);
}
