import { type PipelineRun, shortId, visibleLine } from "@hermes-action/base";
import type { Arguments } from "../arguments/parse.js";
import { formatTable, formatTime } from "../terminal/table.js";
import { formatReceipts } from "./render-receipts.js";
import { nextCommand } from "./render-run.js";

type Step = PipelineRun["steps"][number];

const DEEPEST_INDENT = 12;

/** A tree, in which each step hangs under the last that it needs. A step that needs more says so. */
function drawSteps(steps: readonly Step[]): string {
  const parentOf = ({ needs }: Step): Step | undefined => steps.findLast(({ name }) => needs.includes(name));
  const rowsUnder = (parent: Step | undefined, margin: string): (string | undefined)[][] =>
    steps
      .filter((step) => parentOf(step) === parent)
      .flatMap((step, index, siblings) => {
        const [branch, below] = !parent ? ["", ""] : index === siblings.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
        const others = step.needs.filter((name) => name !== parent?.name);
        const label = `${margin}${branch}${step.name}${others.length > 0 ? ` (also needs ${others.join(", ")})` : ""}`;
        const row = [
          label,
          step.status,
          step.presetName,
          step.mode,
          step.jobId && shortId(step.jobId),
          step.approvalId && shortId(step.approvalId),
        ];
        return [row, ...rowsUnder(step, (margin + below).slice(0, 3 * DEEPEST_INDENT))];
      });
  return formatTable([["STEP", "STATUS", "PRESET", "MODE", "JOB", "APPROVAL"], ...rowsUnder(undefined, "")]);
}

function notesOn(step: Step, args: Arguments): string[] {
  const { name, status, jobId, approvalId, error, receipts = [], warnings = [] } = step;
  const wentWrong = ["failed", "timed_out", "interrupted"].includes(status);
  const notes = [
    receipts.length > 0 && `Its actions:\n${formatReceipts(receipts).trimEnd()}`,
    ...(error ? [`${error.message}\n${error.hint}`] : []),
    ...warnings,
    wentWrong && jobId && `For what Hermes said: ${nextCommand(`jobs result ${shortId(jobId)}`, args)}`,
    status === "awaiting_approval" &&
      `To review and approve it: ${nextCommand(`approvals approve ${shortId(approvalId ?? "")}`, args)}`,
  ];
  // The margin keeps a check's output from passing for a line of ours.
  return notes.flatMap((note) => (note ? `${visibleLine(name)}: ${note.replaceAll("\n", "\n  ")}` : []));
}

function deliveryNotes({ deliveries, finishedAt }: PipelineRun): string[] {
  return deliveries
    .filter(({ status }) => finishedAt !== undefined || status !== "pending")
    .map(({ target, status, reason }) => {
      const state = { delivered: "Delivered", pending: "Not yet delivered", not_delivered: "Not delivered" }[status];
      return `${state} to ${target}.${reason ? ` ${reason}` : ""}`;
    });
}

/** Everything about a run but its answers. */
export function describeRun(run: PipelineRun, args: Arguments): string {
  const times = [
    `Started ${formatTime(run.createdAt)} from ${run.startedFrom}`,
    run.finishedAt && `ended ${formatTime(run.finishedAt)}`,
  ];
  const facts = [...times, run.mode && `capped at ${run.mode}`].filter(Boolean).join(", ");
  const notes = [
    ...run.steps.flatMap((step) => notesOn(step, args)),
    ...deliveryNotes(run),
    ...(run.finishedAt && !run.answers
      ? [`Its answers were erased at ${formatTime(run.expiresAt)} (jobs.retention).`]
      : []),
  ];
  const heading = `Run ${run.id} of ${visibleLine(run.pipeline)}: ${run.status}\n${facts}.\n`;
  return [heading, drawSteps(run.steps), ...(notes.length > 0 ? [`${notes.join("\n")}\n`] : [])].join("\n");
}

/** A single answer stays exactly as it is, for a pipe. */
export function formatAnswers({ answers = [] }: PipelineRun): string {
  if (answers.length <= 1) return answers[0]?.text ?? "";
  return answers.map(({ step, text }) => `## ${visibleLine(step)}\n\n${text.trimEnd()}\n`).join("\n");
}
