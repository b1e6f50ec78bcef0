// Reading the ledger. It needs no config.
import type { Action, ActionState } from "@hermes-action/base";
import { type Context, visibleTo } from "./context/context.js";
import { actionView } from "./views/actions.js";

export async function get(context: Context, { id }: { id: string }): Promise<Action> {
  return actionView((await context.store()).actions.find(id, visibleTo(context)));
}

export async function list(
  context: Context,
  { since, ...filter }: { since?: string; status?: ActionState; profile?: string; limit: number },
): Promise<Action[]> {
  const from = since === undefined ? undefined : Date.parse(since);
  return (await context.store()).actions
    .search({ ...filter, since: from, principal: visibleTo(context) })
    .map(actionView);
}
