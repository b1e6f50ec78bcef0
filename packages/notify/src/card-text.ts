import { shortId, visible } from "@hermes-action/base";
import { clip, MAX_MESSAGE } from "@hermes-action/channels";
import { describeApproval, describeReceipts, receiptsOf, warningsOf } from "@hermes-action/engine";
import type { ApprovalContent, ApprovalRecord, JobRecord, Store } from "@hermes-action/jobs";

// The rest is kept for the line that says how it was decided.
const ROOM = MAX_MESSAGE - 200;
const SETTINGS_ROOM = 1500;

function howToReply({ subject }: ApprovalContent, count: number): string[] {
  const ways = [
    count > 1 && '"only 1,3" to approve just those',
    count > 0 && '"set 1.subject=New text" to change an argument',
    (subject.kind === "task" || (subject.kind === "calls" && subject.rehearsed)) &&
      "anything else to have Hermes revise it",
  ].filter(Boolean);
  return ways.length > 0
    ? [`Reply to this message with ${ways.join(", or ").replace(/^anything else/, "a note")}.`]
    : [];
}

/** The message, and the whole action as a file where it does not fit. */
export function requestText(
  store: Store,
  approval: ApprovalRecord,
  stored: ApprovalContent,
): { text: string; file?: string } {
  const { settings, subject: content } = describeApproval(store, approval, stored);
  const count = store.actions.ofApproval(approval.id).length;
  const questions = {
    calls: count === 1 ? "make this action?" : `make these ${count} actions?`,
    task: "may Hermes work on this open-ended task?",
    command: "may Hermes do this, once?",
    skill: "may this skill be changed?",
  };
  const title = `Approval ${shortId(approval.id)}: ${questions[approval.kind]}`;
  const whole = [title, content, settings, ...howToReply(stored, count)].join("\n\n");
  if (whole.length <= ROOM) return { text: whole };
  const warning = `This is only the start. The whole action (${content.split("\n").length} lines) is in the file above; read it before you approve.`;
  return { text: clip([title, warning, clip(settings, SETTINGS_ROOM), content].join("\n\n"), ROOM), file: whole };
}

export function decisionText({ status, decidedBy, replacedBy }: ApprovalRecord): string {
  if (replacedBy) return `EDITED by ${decidedBy?.principal}. Approval ${shortId(replacedBy)} takes its place.`;
  if (status === "expired") return "EXPIRED. Nothing was done.";
  return clip(
    `${status.toUpperCase()} by ${decidedBy?.principal} (${decidedBy?.channel ?? decidedBy?.transport}).`,
    190,
  );
}

/** The receipts come first, since they are true whatever Hermes says. */
export function outcomeText(store: Store, job: JobRecord): string {
  const report = store.content.report(job.id);
  const receipts = describeReceipts(receiptsOf(store, job.id)).trim();
  const answer = job.kind !== "commit" && report?.stdout.trim();
  const said = [receipts, report?.error?.message, ...warningsOf({ ...report, reason: job.reason }), answer]
    .filter(Boolean)
    .join("\n\n");
  const title = `Job ${shortId(job.id)} ${job.status === "succeeded" ? "has finished" : job.status === "awaiting_approval" ? "needs another yes" : `ended as ${job.status}`}.`;
  const text = `${title}\n\n${visible(said.slice(0, 2 * MAX_MESSAGE))}`;
  return text.length <= ROOM ? text : `${clip(text, ROOM)}\n\nThe rest: hermes-action jobs result ${shortId(job.id)}`;
}

/** Slack cannot answer and has more readers, so it gets no content. */
export function slackText({ id, kind, origin, summary }: ApprovalRecord): string {
  const used = summary.tool ? `the tool ${summary.tool}` : `the preset ${summary.presetName}`;
  const what = kind === "skill" ? `change the skill ${summary.skill}` : `use ${used}`;
  return `${origin.principal} waits for an approval to ${what}. Risks: ${summary.detectedRisks.join(", ") || "none recognised"}. To decide: hermes-action approvals approve ${shortId(id)}`;
}
