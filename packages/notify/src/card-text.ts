import { shortId, visible } from "@hermes-action/base";
import { clip, MAX_MESSAGE } from "@hermes-action/channels";
import { describeApproval, warningsOf } from "@hermes-action/engine";
import type { ApprovalContent, ApprovalRecord, JobRecord, Report } from "@hermes-action/jobs";

// The rest is kept for the line that says how it was decided.
const ROOM = MAX_MESSAGE - 200;
const SETTINGS_ROOM = 1500;

/** The message, and the whole action as a file where it does not fit. */
export function requestText(approval: ApprovalRecord, stored: ApprovalContent): { text: string; file?: string } {
  const { settings, subject: content } = describeApproval(approval, stored);
  const title = `Approval ${shortId(approval.id)}: ${approval.kind === "skill" ? "may this skill be changed" : "may Hermes do this, once"}?`;
  const whole = [
    title,
    settings,
    content,
    ...(approval.kind === "task" ? ["Reply to this message to have the draft changed."] : []),
  ].join("\n\n");
  if (whole.length <= ROOM) return { text: whole };
  const warning = `This is only the start. The whole action (${content.split("\n").length} lines) is in the file above; read it before you approve.`;
  return { text: clip([title, warning, clip(settings, SETTINGS_ROOM), content].join("\n\n"), ROOM), file: whole };
}

export function decisionText({ status, decidedBy }: ApprovalRecord): string {
  if (status === "expired") return "EXPIRED. Nothing was done.";
  return clip(
    `${status.toUpperCase()} by ${decidedBy?.principal} (${decidedBy?.channel ?? decidedBy?.transport}).`,
    190,
  );
}

export function outcomeText(job: JobRecord, report: Report | undefined): string {
  const said = [report?.error?.message, ...warningsOf({ ...report, reason: job.reason }), report?.stdout.trim()]
    .filter(Boolean)
    .join("\n\n");
  const title = `Job ${shortId(job.id)} ${job.status === "succeeded" ? "has finished" : `ended as ${job.status}`}.`;
  const text = `${title}\n\n${visible(said.slice(0, 2 * MAX_MESSAGE))}`;
  return text.length <= ROOM ? text : `${clip(text, ROOM)}\n\nThe rest: hermes-action jobs result ${shortId(job.id)}`;
}

/** Slack cannot answer and has more readers, so it gets no content. */
export function slackText({ id, kind, origin, summary }: ApprovalRecord): string {
  const used = kind === "task" ? `the preset ${summary.presetName}` : `the tool ${summary.tool}`;
  const what = kind === "skill" ? `change the skill ${summary.skill}` : `use ${used}`;
  return `${origin.principal} waits for an approval to ${what}. Risks: ${summary.detectedRisks.join(", ") || "none recognised"}. To decide: hermes-action approvals approve ${shortId(id)}`;
}
