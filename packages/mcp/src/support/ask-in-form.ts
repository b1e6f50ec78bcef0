// An approval, put to a person in the client's form. Only that person's yes is passed on as an approver's.
import { type Approval, type ErrorInfo, toBridgeError } from "@hermes-action/base";
import { whileAttending } from "@hermes-action/core/internal";
import { type FormAnswer, formFor } from "./confirmation.js";
import type { Call } from "./tool.js";

const NOT_CONFIRMED: Readonly<Record<Exclude<FormAnswer, "confirmed"> | "too_long", string>> = {
  unconfirmed: "The form came back without confirm set to true.",
  amended: "Text was typed into the form, which cannot change an action. `hermes-action approvals edit` can.",
  declined: "The form was declined. A client that runs without approval prompts may decline without showing it.",
  dismissed: "The form was dismissed, or the client has nobody to show it to.",
  unanswered: "The form was not answered in time.",
  unsupported: "This client cannot show a confirmation form.",
  withheld: "A named token is shown no confirmation form, since it could answer that itself.",
  too_long: "The actions do not fit in this client's form, and a yes must not cover more than was shown.",
};

function withOtherWays(error: ErrorInfo, { id, channels, expiresAt, telegram }: Approval): ErrorInfo {
  const { code, message } = error;
  const isFormUseless =
    ["nested_call", "channel_not_allowed"].includes(code) ||
    [NOT_CONFIRMED.too_long, NOT_CONFIRMED.withheld].includes(message);
  const ways = [
    channels.includes("local") &&
      `in a terminal on the bridge's machine, with \`hermes-action approvals approve ${id}\``,
    channels.includes("form") && !isFormUseless && "in a client that can show the form, through hermes_approve",
    telegram && "on Telegram, where it is being sent",
  ].filter(Boolean);
  const pending = `The approval ${id} stays pending until ${expiresAt}.`;
  const how = ways.length > 0 ? `A person can approve it ${ways.join(", or ")}.` : "No channel may approve it.";
  const isAboutConsent = ["confirmation_required", "channel_not_allowed", "nested_call"].includes(code);
  const hint = `${isAboutConsent ? "" : `${error.hint} `}${pending} ${how} Tell the user; do not approve it yourself or do the action another way.`;
  return { code, message, hint };
}

function ask({ client, approver, showForm, clientName }: Call, id: string): Promise<unknown> {
  return whileAttending(client, { id }, async (decided) => {
    const { approval, text, cautions } = await client.call("approvals.describe", { id });
    if (approval.status !== "awaiting_approval") return undefined;
    await client.call("approvals.review", { id });
    const form = approval.preview && text && formFor(approval, approval.preview, text, clientName, cautions);
    const answer = form ? await showForm(form, decided) : "too_long";
    // A decision that was made elsewhere meanwhile stands, and nothing has been refused here.
    if ((await client.call("approvals.get", { id })).status !== "awaiting_approval") return undefined;
    if (answer === "confirmed") return approver().call("approvals.approve", { id, digest: approval.digest });
    return client.call("approvals.decline", { id, message: NOT_CONFIRMED[answer], hint: "" });
  });
}

/** Returns why the approval is still pending, and how else it can be given; or nothing, once it is decided. */
export async function askInForm(call: Call, id: string): Promise<ErrorInfo | undefined> {
  const refusal = await ask(call, id).then(() => undefined, toBridgeError);
  if (!refusal) return undefined;
  const approval = await call.client.call("approvals.get", { id });
  return approval.status === "awaiting_approval" ? withOtherWays(refusal, approval) : undefined;
}

/** The whole id of a pending approval. For any other, the review audits the refusal and throws it. */
export async function pendingId({ client }: Call, idStart: string): Promise<string> {
  const found = await client.call("approvals.get", { id: idStart }).catch(() => undefined);
  return (found?.status === "awaiting_approval" ? found : await client.call("approvals.review", { id: idStart })).id;
}
