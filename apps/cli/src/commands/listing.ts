import type { Client, Input, Output } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";
import { wholeNumber } from "../arguments/request.js";
import { print, printJson, printNotice } from "../terminal/output.js";
import { formatTable } from "../terminal/table.js";
import { withClient } from "./with-client.js";

const SCREEN_ROWS = 30;

type Cells = (string | undefined)[];

/** `value` under --json, and else its rows under their heading. */
export function printTable(
  args: Arguments,
  value: unknown,
  heading: Cells,
  rows: Cells[],
  none = "There are none.",
): void {
  if (args.flag("json")) printJson(value);
  else if (rows.length === 0) printNotice(none);
  else print(formatTable([heading, ...rows]));
}

/** A list as JSON or as a table. Core checks the status and the limit. */
export function printList<
  Name extends "jobs.list" | "approvals.list" | "actions.list" | "grants.list" | "pipelines.list",
>(
  args: Arguments,
  method: Name,
  heading: Cells,
  row: (item: Output<Name>[number], client: Client) => Cells | Promise<Cells>,
  filter: Partial<Input<Name>> = {},
): Promise<number> {
  const [json, search] = [args.flag("json"), args.text("search")];
  const limit = wholeNumber(args.text("limit")) ?? (json ? undefined : SCREEN_ROWS);
  const input = { status: args.text("status"), ...(search !== undefined && { search }), limit, ...filter };
  return withClient(args, async (client) => {
    const items: Output<Name>[number][] = await client.call(method, input as Input<Name>);
    printTable(args, items, heading, json ? [] : await Promise.all(items.map((item) => row(item, client))));
    if (!json && items.length === limit) printNotice(`These are the newest ${limit}; --limit shows more.`);
    return 0;
  });
}

/** One record, a field to a line, without the fields that do not apply. */
export function printFields(fields: Record<string, string | undefined>): void {
  print(formatTable(Object.entries(fields).filter(([, value]) => value)));
}
