// An agent's execute, put to a person in the client's form. Only that person's yes is passed on as an approver's.
import { type Approval, BridgeError, type Job, toBridgeError } from "@hermes-action/base";
import { type Input, whileAttending } from "@hermes-action/core/internal";
import { type FormAnswer, formFor } from "./confirmation.js";
import type { Call } from "./tool.js";

/** A job, which an earlier call with the same key may have started; or the approval that holds the work back, and why. */
export type Delegation =
  { job: Job; approval?: Approval } | { job?: undefined; approval: Approval; refusal: BridgeError };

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

/** It throws unless the person said yes. If the approval was decided elsewhere meanwhile, `decline` throws how. */
function ask({ client, approver, showForm }: Call, id: string): Promise<unknown> {
  return whileAttending(client, { id }, async (decided) => {
    await client.call("approvals.review", { id });
    const { approval, text } = await client.call("approvals.describe", { id });
    const answer =
      approval.preview && text ? await showForm(formFor(id, approval.preview, text), decided) : "dismissed";
    // A yes from elsewhere is no refusal.
    if (decided.aborted && (await client.call("approvals.get", { id })).status === "approved") return undefined;
    if (answer === "confirmed") return approver().call("approvals.approve", { id });
    return client.call("approvals.decline", { id, message: NOT_CONFIRMED[answer], hint: "" });
  });
}

async function seekConsent(call: Call, id: string): Promise<Delegation> {
  const refusal = await ask(call, id).then(() => undefined, toBridgeError);
  const { preview: _, ...approval } = await call.client.call("approvals.get", { id });
  if (approval.jobId || !refusal) {
    const job = await call.client.call("jobs.get", { id: approval.jobId ?? "" });
    call.owns(job.id);
    return { approval, job };
  }
  return { approval, refusal: approval.status === "awaiting_approval" ? withOtherWays(refusal, approval) : refusal };
}

/** Queues a request. An effective execute becomes an approval first, and a person is asked. */
export async function delegate(request: Input<"jobs.submit">, call: Call): Promise<Delegation> {
  const submitted = await call.client.call("jobs.submit", request);
  if ("job" in submitted) {
    if (!submitted.repeated) call.owns(submitted.job.id);
    return submitted;
  }
  const { approval } = submitted;
  if (!approval.jobId) return seekConsent(call, approval.id);
  // A retry with the same key finds the job of the first yes.
  return { approval, job: await call.client.call("jobs.get", { id: approval.jobId }) };
}

export async function approveByForm(idStart: string, call: Call): Promise<Delegation> {
  const found = await call.client.call("approvals.get", { id: idStart }).catch(() => undefined);
  // This audits and throws that there is none, or how it was decided.
  const { id } =
    found?.status === "awaiting_approval" ? found : await call.client.call("approvals.review", { id: idStart });
  return seekConsent(call, id);
}
