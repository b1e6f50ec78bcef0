// Reading the ledger. It needs no config.
import type { Action, ActionState } from "@hermes-action/base";
import { type Context, visibleTo } from "./context/context.js";
import { actionView, receiptsOf } from "./views/actions.js";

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

export async function ofJob(context: Context, { id }: { id: string }): Promise<Action[]> {
  const store = await context.store();
  return receiptsOf(store, store.jobs.find(id, visibleTo(context)).id);
}

/** As they are stored: in a view, a number that JavaScript would round has become text. */
export async function exactArguments(context: Context, { id }: { id: string }): Promise<string | null> {
  return (await context.store()).actions.find(id, visibleTo(context)).args ?? null;
}
