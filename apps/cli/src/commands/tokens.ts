import type { Input } from "@hermes-action/core/internal";
import type { Handler } from "../arguments/parse.js";
import { printNotice, printReport } from "../terminal/output.js";
import { formatTime } from "../terminal/table.js";
import { printTable } from "./listing.js";
import { callOnce, withClient } from "./with-client.js";

export const create: Handler = (args) =>
  withClient(args, async (client) => {
    // Core checks the role.
    const input = { name: args.words[0] ?? "", role: args.text("role"), expires: args.text("expires") };
    const made = await client.call("tokens.create", input as Input<"tokens.create">);
    printReport(args, made, `${made.token}\n`);
    if (args.flag("json")) return 0;
    const end = made.expiresAt ? `until ${formatTime(made.expiresAt)}` : "until it is revoked";
    printNotice(`This is ${made.principal}, an ${made.role} ${end}. Keep it now: it is not shown again.`);
    if ((await client.call("tokens.list", {})).length === 1)
      printNotice("From now on, `hermes-action serve` lets nobody in without a token.");
    return 0;
  });

export const list: Handler = async (args) => {
  const tokens = await callOnce(args, "tokens.list", {});
  const rows = tokens.map(({ name, role, status, principal, createdAt, expiresAt, revokedAt }) => {
    const end = revokedAt ?? expiresAt;
    return [name, role, status, formatTime(createdAt), end ? formatTime(end) : "never", principal];
  });
  printTable(args, tokens, ["NAME", "ROLE", "STATUS", "MADE", "ENDS", "PRINCIPAL"], rows);
  return 0;
};

export const revoke: Handler = async (args) => {
  const token = await callOnce(args, "tokens.revoke", { name: args.words[0] ?? "" });
  printReport(args, token, `${token.principal} is revoked. Its jobs and approvals stay until you end them.\n`);
  return 0;
};
