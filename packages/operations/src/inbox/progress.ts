import {
  type Action,
  type Approval,
  BridgeError,
  type ErrorInfo,
  type JobResult,
  type Mode,
  shortId,
} from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import { markdownQuote, markdownText } from "../markdown.js";
import { quote } from "../quote.js";
import { mayHaveActed, receiptList, waitingList } from "./receipts.js";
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
const CUT = "The answer was too long, and ends here.";

const explained = (error: ErrorInfo | undefined): string[] =>
  error ? [markdownText(`${error.message} ${error.hint}`.trim())] : [];
const howToApprove = (id: string): string =>
  `Approve it on Telegram, if that is set up, or on the host with \`hermes-action approvals approve ${shortId(id)}\`.`;

const mayAct = (mode: Mode): boolean => mode === "execute" || mode === "request-approval";

/** Of work that may act, only the receipts say what was done. */
const commentFrom = (words: string | undefined): string[] =>
  words?.trim() ? ["## Hermes' comment, which is no receipt", markdownQuote(words)] : [];

function receiptsPart(receipts: readonly Action[]): string[] {
  const decided = receipts.filter(({ status }) => status !== "proposed");
  return decided.length > 0 ? ["## Receipts", receiptList(decided)] : [];
}

function waitingPart({ actions = [], preview }: Approval): string[] {
  if (actions.length > 0) return ["## Waiting for a yes", waitingList(actions)];
  const draft = preview?.draft ?? preview?.action;
  return draft ? ["## An open-ended task waits for a yes", markdownQuote(draft)] : [];
}

function verdictOn({ status, decidedBy = "", requestedBy }: Approval): string {
  if (status === "expired") return "has expired";
  if (decidedBy === requestedBy) return "was withdrawn, since the note has changed";
  return `was rejected by ${markdownText(decidedBy)}`;
}

function failureOf({ id, status, error, output }: JobResult): string[] {
  if (status === "succeeded") return explained(error);
  // The note's author has no shell on the host.
  const complaint =
    status === "failed" &&
    output?.stderr
      .replace(/session_id: \S+\s*$/, "")
      .trim()
      .split("\n")
      .at(-1);
  return [
    `The job ended as ${status}. More on the host: \`hermes-action jobs result ${shortId(id)}\``,
    ...explained(error),
    ...(complaint ? [`Hermes' last words: ${markdownText(quote(complaint))}`] : []),
  ];
}

function answerOf({ effectiveMode, output, warnings = [] }: JobResult): string[] {
  return [
    ...warnings.map((warning) => markdownText(warning)),
    ...(output && mayAct(effectiveMode) ? commentFrom(output.stdout) : [output?.stdout ?? ERASED]),
    ...(output?.truncated ? [CUT] : []),
  ];
}

async function jobReply(client: Client, id: string): Promise<Reply | undefined> {
  const { job, approval } = await client.call("requests.follow", { id });
  // Read second, so that those of a job which has ended are final.
  const receipts = mayAct(job.effectiveMode) ? (await client.call("requests.trace", { kind: "job", id })).receipts : [];
  const facts = {
    job: job.id,
    mode: job.effectiveMode,
    preset: job.presetName,
    approval: approval?.id ?? job.approvalId,
  };
  const made = receiptsPart(receipts);
  const nothing = receipts.some(mayHaveActed) ? "Nothing more" : "Nothing";
  if (approval?.status === "awaiting_approval") {
    const news = `${nothing} has been done yet. ${howToApprove(approval.id)}`;
    const paragraphs = [news, ...waitingPart(approval), ...made, ...commentFrom(approval.preview?.comment)];
    return { status: approval.status, facts, paragraphs, isLast: false };
  }
  // After a yes, the job awaits its receipts.
  if (!job.finishedAt || job.status === "awaiting_approval")
    return made.length > 0
      ? { status: "running", facts, paragraphs: ["It is under way.", ...made], isLast: false }
      : undefined;
  if (approval && !approval.replacedBy) {
    const news = `${nothing} was done: the approval ${verdictOn(approval)}.`;
    return {
      status: approval.status,
      facts,
      paragraphs: [news, ...made, ...commentFrom(job.output?.stdout), ...(job.output?.truncated ? [CUT] : [])],
      isLast: true,
    };
  }
  return { status: job.status, facts, paragraphs: [...failureOf(job), ...made, ...answerOf(job)], isLast: true };
}

async function runReply(client: Client, id: string): Promise<Reply | undefined> {
  const run = await client.call("pipelines.get", { id });
  const isLast = run.finishedAt !== undefined;
  const lines: string[] = [];
  const waiting: string[] = [];
  let isAsking = false;
  for (const { name, status, error, approvalId } of run.steps) {
    const approval = approvalId && !isLast ? await client.call("approvals.get", { id: approvalId }) : undefined;
    const line = [`- ${markdownText(name)}: ${status}.`, ...explained(error)];
    if (approval?.status === "awaiting_approval") {
      isAsking = true;
      line.push(howToApprove(approval.id));
      waiting.push(...waitingPart(approval));
    }
    lines.push(line.join(" "));
  }
  const made = receiptsPart(run.steps.flatMap(({ receipts = [] }) => receipts));
  if (!isLast && !isAsking && made.length === 0) return undefined;
  const isComment = (step: string): boolean => run.steps.some(({ name, mode }) => name === step && mayAct(mode));
  const answers =
    run.answers?.flatMap(({ step, text, truncated }) => [
      `## ${markdownText(step)}`,
      isComment(step) ? markdownQuote(text) : text,
      ...(truncated ? [CUT] : []),
    ]) ?? (isLast ? [ERASED] : []);
  return {
    status: isLast ? run.status : isAsking ? "awaiting_approval" : "running",
    facts: { run: run.id, pipeline: run.pipeline },
    paragraphs: [lines.join("\n"), ...waiting, ...made, ...answers],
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
