import { BridgeError, type Grant, invalidRequest, shortId, visibleLine } from "@hermes-action/base";
import type { Arguments, Handler } from "../arguments/parse.js";
import { wholeNumber } from "../arguments/request.js";
import { askForYes, assertPerson } from "../terminal/confirm.js";
import { printNotice, printReport } from "../terminal/output.js";
import { formatTime } from "../terminal/table.js";
import { printList } from "./listing.js";
import { callOnce, withClient } from "./with-client.js";

function amounts(args: Arguments, flag: "max" | "total"): Record<string, string> {
  const found = new Map<string, string>();
  for (const pair of args.groups(flag).flat()) {
    const [, name, amount] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
    if (!name || !amount)
      throw invalidRequest(`--${flag} ${pair} is not ARGUMENT=NUMBER.`, `Write --${flag} amount=20.`);
    if (found.has(name)) throw invalidRequest(`--${flag} names "${name}" twice.`, "Give it once.");
    found.set(name, amount.normalize("NFKC").trim());
  }
  return Object.fromEntries(found);
}

export const add: Handler = (args) =>
  withClient(args, async (client) => {
    const from = args.text("from");
    if (!from)
      throw invalidRequest(
        "A grant is made from an action.",
        "Add --from ID; `hermes-action actions list` shows the ids.",
      );
    const terms = {
      from,
      forSeconds: args.text("for"),
      maxUses: wholeNumber(args.text("max-uses")),
      perDay: wholeNumber(args.text("per-day")),
      any: args.groups("any").flat(),
      max: amounts(args, "max"),
      total: amounts(args, "total"),
    };
    const { summary, fromActionId } = await client.call("grants.preview", terms);
    assertPerson("Making a grant", "Ask a person to run this command.");
    printNotice(`${summary}\n`);
    if (!(await askForYes("Make this grant?")))
      throw new BridgeError("confirmation_required", "No grant was made.", "Each such action goes on asking.");
    const grant = await client.call("grants.add", { ...terms, from: fromActionId });
    printReport(
      args,
      grant,
      `Made the grant ${grant.id}. To end it: hermes-action grants revoke ${shortId(grant.id)}\n`,
    );
    if ((await client.call("actions.get", { id: fromActionId })).status === "proposed")
      printNotice("The action that it was made from still waits for its own yes.");
    return 0;
  });

function usageOf({ used, maxUses, perDay, total }: Grant): string {
  return [
    maxUses ? `${used.uses} of ${maxUses}` : used.uses,
    ...(perDay ? [`${used.lastDay} of ${perDay} in 24 h`] : []),
    ...Object.entries(total).map(([name, cap]) => `${name} ${used.total[name]} of ${cap}`),
  ].join(", ");
}

export const list: Handler = (args) =>
  printList(args, "grants.list", ["ID", "STATUS", "ENDS", "USED", "ALLOWS"], (grant) => [
    shortId(grant.id),
    grant.endReason ? `${grant.status}: ${grant.endReason}` : grant.status,
    formatTime(grant.endedAt ?? grant.expiresAt),
    usageOf(grant),
    grant.summary,
  ]);

export const revoke: Handler = async (args) => {
  const grant = await callOnce(args, "grants.revoke", { id: args.words[0] ?? "" });
  const state = grant.status === "revoked" ? "is revoked" : `had already ended (${grant.endReason})`;
  printReport(args, grant, `${visibleLine(`The grant ${grant.id} ${state}.`)} Such actions ask again.\n`);
  return 0;
};
