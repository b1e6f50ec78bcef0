import { BridgeError, type ErrorInfo, shortId } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import { markdownText } from "../markdown.js";
import { quote } from "../quote.js";
import type { Work } from "./work.js";

/** What there is to say to a note's author. */
export interface Reply {
  status: string;
  /** Ids and labels, for the front matter. */
  facts?: Record<string, string | undefined>;
  /** Markdown. */
  paragraphs: string[];
  /** Nothing will follow. */
  isLast: boolean;
}

const ERASED = "Its answer was erased before it could be written here (jobs.retention).";

const explained = (error: ErrorInfo | undefined): string[] =>
  error ? [markdownText(`${error.message} ${error.hint}`.trim())] : [];
const howToApprove = (id: string): string =>
  `Approve it on Telegram, if that is set up, or on the host with \`hermes-action approvals approve ${shortId(id)}\`.`;

async function jobReply(client: Client, id: string): Promise<Reply | undefined> {
  const { job, approval } = await client.call("requests.follow", { id });
  if (!job.finishedAt) return undefined;
  const facts = { job: job.id, mode: job.effectiveMode, preset: job.presetName, approval: job.approvalId };
  if (approval) {
    const { status, preview, decidedBy = "" } = approval;
    const isLast = status !== "awaiting_approval";
    const rejection =
      decidedBy === approval.requestedBy
        ? "was withdrawn, since the note has changed"
        : `was rejected by ${markdownText(decidedBy)}`;
    const verdict = status === "expired" ? "has expired" : rejection;
    const news = isLast
      ? `Nothing was done: the approval ${verdict}.`
      : `Nothing has been done yet. ${howToApprove(approval.id)}`;
    const draft = preview?.draft ?? job.output?.stdout;
    return { status, facts, paragraphs: [news, ...(draft ? ["## Draft", draft] : [])], isLast };
  }
  const failure = `The job ended as ${job.status}. More on the host: \`hermes-action jobs result ${shortId(job.id)}\``;
  // The note's author has no shell on the host.
  const complaint =
    job.status === "failed" &&
    job.output?.stderr
      .replace(/session_id: \S+\s*$/, "")
      .trim()
      .split("\n")
      .at(-1);
  const paragraphs = [
    ...(job.status === "succeeded" ? [] : [failure]),
    ...explained(job.error),
    ...(complaint ? [`Hermes' last words: ${markdownText(quote(complaint, []))}`] : []),
    job.output?.stdout ?? ERASED,
    ...(job.output?.truncated ? ["The answer was too long, and ends here."] : []),
    ...(job.warnings ?? []).map((warning) => `> ${markdownText(warning)}`),
  ];
  return { status: job.status, facts, paragraphs, isLast: true };
}

async function runReply(client: Client, id: string): Promise<Reply | undefined> {
  const run = await client.call("pipelines.get", { id });
  const isLast = run.finishedAt !== undefined;
  if (!isLast && !run.steps.some(({ status }) => status === "awaiting_approval")) return undefined;
  const steps = run.steps.map(({ name, status, error, approvalId = "" }) => {
    const next = status === "awaiting_approval" ? [howToApprove(approvalId)] : [];
    return [`- ${markdownText(name)}: ${status}.`, ...explained(error), ...next].join(" ");
  });
  const answers =
    run.answers?.flatMap(({ step, text }) => [`## ${markdownText(step)}`, text]) ?? (isLast ? [ERASED] : []);
  const facts = { run: run.id, pipeline: run.pipeline };
  return {
    status: isLast ? run.status : "awaiting_approval",
    facts,
    paragraphs: [steps.join("\n"), ...answers],
    isLast,
  };
}

/** Undefined while the work only runs. */
export async function replyFor(client: Client, { kind, id }: Work): Promise<Reply | undefined> {
  try {
    return await (kind === "job" ? jobReply : runReply)(client, id);
  } catch (error) {
    if (!(error instanceof BridgeError) || !error.code.endsWith("_not_found")) throw error;
    const paragraphs = ["It was started, but the host has no record of it any more. It is not run again."];
    return { status: "unknown", facts: { [kind]: id }, paragraphs, isLast: true };
  }
}

export const LEFT_REPLY: Reply = {
  status: "cancelled",
  paragraphs: ["This note was not run: it has left the inbox, or was changed, while it waited."],
  isLast: true,
};

export function refusalReply(reason: string): Reply {
  return { status: "refused", paragraphs: [`This note was not run: ${markdownText(reason)}`], isLast: true };
}

export function waitingReply(reason: string): Reply {
  const paragraphs = [`This note has not been run yet. ${markdownText(reason)}`, "It is tried again for a day."];
  return { status: "waiting", paragraphs, isLast: false };
}
