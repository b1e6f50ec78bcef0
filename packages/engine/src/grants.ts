// Standing yeses. Only a person makes one.
import { BridgeError, compact, type Grant, type GrantTerms, invalidRequest } from "@hermes-action/base";
import type { Amounts, GrantRecord, NewGrant, Store } from "@hermes-action/jobs";
import { gateFor } from "./calls/rules.js";
import { callOf } from "./calls/stored.js";
import { actorOf, assertAuditWritable, auditingRefusal, deciderOf, originOf } from "./context/audit.js";
import type { ConfigContext, Context } from "./context/context.js";
import { endIfChanged, mayBeGranted, serversIn } from "./grants/cover.js";
import { whyNotGrantable } from "./grants/offer.js";
import { assertSensible } from "./grants/terms.js";
import { grantView, termsView } from "./grants/view.js";

const DEFAULT_SECONDS = 30 * 86_400;

export interface GrantInput {
  from: string;
  forSeconds?: number;
  maxUses?: number;
  perDay?: number;
  any?: string[];
  max?: Amounts;
  total?: Amounts;
}

function draft(context: ConfigContext, store: Store, input: GrantInput): NewGrant {
  const { from, forSeconds = DEFAULT_SECONDS, any = [], max = {}, total = {}, ...limits } = input;
  const decider = deciderOf(context);
  if (!context.config.approvals.channels.includes(decider.channel)) {
    const message = `A grant is a yes, and none counts on the ${decider.channel} channel (approvals.channels).`;
    throw new BridgeError("channel_not_allowed", message, "Make it where you approve.");
  }
  const action = store.actions.find(from);
  const { id, profile, name, server, tool, args, directory, definition, timing } = action;
  const [call, why] = [callOf(action), whyNotGrantable(action)];
  if (why || !call || !args || !definition)
    throw invalidRequest(`No grant can be made from the action ${id}: ${why}.`, "Make it from another one.");
  const gate = gateFor(call, context);
  if (!mayBeGranted(action, gate) || action.gateAction === "approve-each")
    throw new BridgeError(
      "not_allowed",
      `The gate "${gate?.name ?? action.gate}" lets no grant cover this action.`,
      "Only the gate action approve does.",
    );
  if (server && serversIn(store, definition.home)(server) !== definition.server)
    throw invalidRequest(
      `The command of the server ${server} has changed since this action.`,
      "Make the grant from a newer one.",
    );
  if (timing === "command" && any.length + Object.keys(max).length > 0)
    throw invalidRequest(
      "A grant covers a command only exactly as it was.",
      "Open-ended work needs a task, which no grant covers.",
    );
  const terms = compact({ args, directory, files: action.files, any, max, total, ...limits });
  assertSensible(terms);
  const expiresAt = Math.ceil(store.clock.now() + forSeconds * 1000);
  return {
    origin: { ...originOf(context), ...decider },
    fromActionId: id,
    profile,
    name,
    server,
    tool,
    definition,
    terms,
    expiresAt,
  };
}

/** What `add` would allow. It refuses what that would. */
export async function preview(context: ConfigContext, input: GrantInput): Promise<GrantTerms> {
  return termsView(draft(context, await context.store(), input), context.config.timezone);
}

export function add(context: ConfigContext, input: GrantInput): Promise<Grant> {
  return auditingRefusal(context, async () => {
    const store = await context.store();
    const grant = draft(context, store, input);
    assertAuditWritable(grant.origin);
    return grantView(store, store.grants.add(grant), context.config.timezone);
  });
}

export async function list(
  context: Context,
  filter: { status?: GrantRecord["status"]; limit: number },
  timeZone: string,
): Promise<Grant[]> {
  const store = await context.store();
  for (const grant of store.grants.list({ status: "active", limit: Number.MAX_SAFE_INTEGER })) {
    const { home } = grant.definition;
    if (grant.server) endIfChanged(store, grant, { home, server: serversIn(store, home)(grant.server) });
  }
  return store.grants.list(filter).map((grant) => grantView(store, grant, timeZone));
}

/** An action that it had let through, and that has not started, is put to a person instead. */
export async function revoke(context: Context, { id }: { id: string }, timeZone: string): Promise<Grant> {
  const store = await context.store();
  return grantView(store, store.grants.revoke(store.grants.find(id).id, actorOf(context)), timeZone);
}
