// An agent's way to execute. It has no other, so no frontend can forget to ask a person.
import { BridgeError, type RunResult, toBridgeError } from "@hermes-action/base";
import { auditingRefusal } from "../record/audit.js";
import { atDesk, type Desk } from "../record/desk.js";
import { type Approval, type Job, jobView, type PendingApproval } from "../record/views.js";
import { parseId } from "../resolve/options.js";
import { parseAgentRequest, type ValidRequest } from "../resolve/request.js";
import { dryRun as planOnly } from "../run/dry-run.js";
import { enqueue, resolveWork } from "../run/queue.js";
import type { Scope } from "../scope.js";
import {
  approve,
  attending,
  awaitsPerson,
  holdForPerson,
  notConfirmed,
  onPending,
  prepareValid,
  review,
  withPreview,
} from "./approvals.js";

export type FormAnswer = "confirmed" | "unconfirmed" | "declined" | "dismissed" | "unanswered" | "unsupported";

/** Asks a person. The signal aborts when the question has become pointless. */
export type Confirm = (approval: PendingApproval, signal: AbortSignal) => Promise<FormAnswer>;

/** A job; or the approval that holds the work back, and why. */
export type Delegation =
  | { job: Job; approval?: Approval /** An earlier call with the same key started the job. */; repeated?: boolean }
  | { job?: undefined; approval: Approval; refusal: BridgeError };

const NOT_CONFIRMED: Readonly<Record<Exclude<FormAnswer, "confirmed">, string>> = {
  unconfirmed: "The form came back without confirm set to true.",
  declined: "The form was declined. A client that runs without approval prompts may decline without showing it.",
  dismissed: "The form was dismissed, or the client has nobody to show it to.",
  unanswered: "The form was not answered in time.",
  unsupported: "This client cannot show a confirmation form.",
};

function withOtherWays(error: BridgeError, { id, channels, expiresAt, telegram }: Approval): BridgeError {
  const ways = [
    channels.includes("local") &&
      `in a terminal on the bridge's machine, with \`hermes-action approvals approve ${id}\``,
    channels.includes("form") &&
      !["nested_call", "channel_not_allowed"].includes(error.code) &&
      "in a client that can show the form, through hermes_approve",
    telegram && "on Telegram, where it is being sent",
  ].filter(Boolean);
  const pending = `Nothing ran. The approval ${id} stays pending until ${expiresAt}.`;
  const how = ways.length > 0 ? `A person can approve it ${ways.join(", or ")}.` : "No channel may approve it.";
  const isAboutConsent = ["confirmation_required", "channel_not_allowed", "nested_call"].includes(error.code);
  const hint = `${isAboutConsent ? "" : `${error.hint} `}${pending} ${how} Tell the user; do not approve it yourself or do the action another way.`;
  return new BridgeError(error.code, error.message, hint);
}

/** Ends with undefined if the approval is decided elsewhere, or expires, while the form is open. */
async function askUnlessDecided(
  desk: Desk,
  approval: PendingApproval,
  confirm: Confirm,
): Promise<FormAnswer | undefined> {
  const over = new AbortController();
  const watch = async (): Promise<undefined> => {
    for await (const _ of desk.store.changes.follow(over.signal)) {
      desk.tend();
      if (desk.store.approvals.find(approval.id).status !== "awaiting_approval") return;
    }
  };
  const watching = watch();
  try {
    return await Promise.race([watching, confirm(approval, over.signal)]);
  } finally {
    over.abort();
    await watching;
  }
}

async function seekConsent(desk: Desk, id: string, confirm: Confirm): Promise<Delegation> {
  let refusal: BridgeError | undefined;
  try {
    const ask = async (): Promise<FormAnswer | undefined> => {
      const answer = await askUnlessDecided(desk, await review(desk, id, { canAsk: true }), confirm);
      if (answer === "confirmed") await approve(desk, id);
      return answer;
    };
    const answer = await attending(desk, id, ask);
    if (answer && answer !== "confirmed") await notConfirmed(desk, id, NOT_CONFIRMED[answer], "");
    if (!answer) desk.store.approvals.pendingWork(id);
  } catch (error) {
    refusal = toBridgeError(error);
  }
  const { preview: _, ...approval } = withPreview(desk, id);
  if (approval.jobId || !refusal) return alreadyApproved(desk, approval);
  return { approval, refusal: approval.status === "awaiting_approval" ? withOtherWays(refusal, approval) : refusal };
}

function alreadyApproved({ store }: Desk, approval: Approval): Delegation {
  return { approval, job: jobView(store.jobs.find(approval.jobId ?? "")) };
}

/** Hermes takes any id, title or "latest" for a session, and would show another's conversation. */
async function parseOwn(scope: Scope, input: unknown): Promise<ValidRequest> {
  const request = parseAgentRequest(input);
  const { sessionId } = request;
  if (
    sessionId === undefined ||
    (await atDesk(scope, ({ store }) => store.jobs.hasSession(sessionId, scope.principal)))
  )
    return request;
  throw new BridgeError(
    "session_not_found",
    `The session "${sessionId}" was not found among your jobs.`,
    "Use the sessionId of one of your own results.",
  );
}

export async function dryRun(scope: Scope, input: unknown): Promise<RunResult> {
  return planOnly(scope, await parseOwn(scope, input), "queue");
}

export async function prepare(scope: Scope, input: unknown): Promise<Approval> {
  return prepareValid(scope, parseAgentRequest(input));
}

/** Queues a request. An effective execute becomes an approval first, and a person is asked. */
export async function delegate(scope: Scope, input: unknown, confirm: Confirm): Promise<Delegation> {
  const accepted = await auditingRefusal(
    scope,
    async (subject): Promise<{ job: Job; repeated: boolean } | { approval: Approval }> => {
      const request = await parseOwn(scope, input);
      const work = await resolveWork(scope, request, "queue", subject);
      return atDesk(scope, async (desk) =>
        awaitsPerson(work)
          ? { approval: holdForPerson(desk, request, work, subject.origin) }
          : enqueue(desk, request, work, subject.origin),
      );
    },
  );
  if ("job" in accepted) return accepted;
  const { approval } = accepted;
  // A retry with the same key finds the job of the first yes.
  return atDesk(scope, (desk) =>
    approval.jobId ? { ...alreadyApproved(desk, approval), repeated: true } : seekConsent(desk, approval.id, confirm),
  );
}

export async function approveByForm(scope: Scope, id: string, confirm: Confirm): Promise<Delegation> {
  const pendingId = await onPending(scope, parseId(id), (_, approval) => approval.id);
  return atDesk(scope, (desk) => seekConsent(desk, pendingId, confirm));
}
