// Whether a grant covers an action: once when it is asked for, and again in the transaction that starts it.
import { canonicalJson, type Env, type GrantEndReason, isRecord, pick } from "@hermes-action/base";
import type { ActionRecord, Amounts, GrantRecord, NewAction, Store, ToolDefinition } from "@hermes-action/jobs";
import type { Gate } from "@hermes-action/policy";
import { homeFor, tryHermesConfig, valueAt } from "@hermes-action/runtime/home";
import { amountsUnder, coversFiles } from "./terms.js";

/** Returns what gives each server's fingerprint. It gives none while Hermes' config cannot be read. */
export function serversIn(store: Store, home: string): (server: string) => string | undefined {
  const config = tryHermesConfig(home);
  return (server) => {
    const entry = valueAt(config, ["mcp_servers", server]);
    const command = isRecord(entry) ? pick(entry, "command", "args", "url", "cwd") : null;
    return config && store.actions.fingerprint(canonicalJson(command));
  };
}

/** `schema` is the plugin's fingerprint of the tool's, where the plugin was there. */
export function definitionOf(
  store: Store,
  env: Env,
  { profile, server, schema }: { profile: string; server?: string; schema?: string },
): ToolDefinition {
  const home = homeFor(env, profile);
  return { home, server: server && serversIn(store, home)(server), schema };
}

/** Ends a grant whose tool is known to be no longer the one that the person saw. */
export function endIfChanged(store: Store, { id, definition: then }: GrantRecord, now: ToolDefinition): boolean {
  const differs = (part: "server" | "schema"): boolean => now[part] !== undefined && now[part] !== then[part];
  const reason: GrantEndReason | undefined = differs("server")
    ? "server_changed"
    : differs("schema")
      ? "tool_changed"
      : undefined;
  if (reason) store.grants.end(id, reason);
  return reason !== undefined;
}

/** Only where a plain yes would do, and never for what lives in its session. */
export const mayBeGranted = ({ timing }: Pick<ActionRecord, "timing">, gate: Gate | undefined): boolean =>
  timing !== "session" && (!gate || gate.action === "approve" || gate.action === "allow");

/** A model that tries a lost or a rejected call again, or one that its request has made, must meet a person. */
function isRetry(store: Store, action: NewAction, grant: GrantRecord): boolean {
  // A revision or a further round is a new job of the same request, whose model may ask for the same call once more.
  if (store.repeats.isMadeEarlier(action)) return true;
  const latest = store.repeats.latest(action.hash, ["done", "unknown", "rejected"]);
  const isRefused = latest?.status === "rejected" && (latest.finishedAt ?? 0) > grant.createdAt;
  return isRefused || store.repeats.lost(action.hash) !== undefined || store.actions.anyLost(action);
}

/** What a pause has stopped needs a person's yes, also when its job starts over. */
const isStopped = (store: Store, { jobId }: NewAction): boolean =>
  store.pause.current() !== undefined || (jobId !== undefined && store.jobs.isQueuedAnew(jobId));

/** The oldest grant that covers an action and has room for it. `channels` are those on which a yes to it counts. */
export function grantFor(
  store: Store,
  action: NewAction,
  gate: Gate | undefined,
  channels: readonly string[],
): { grantId: string; amounts: Amounts } | undefined {
  const { profile, name, server, args, directory, definition } = action;
  if (args === undefined || !definition || !mayBeGranted(action, gate)) return undefined;
  for (const grant of store.grants.activeFor(profile)) {
    const isForTool = grant.name === name && grant.server === server && grant.definition.home === definition.home;
    if (!isForTool || endIfChanged(store, grant, definition) || grant.terms.directory !== directory) continue;
    if (!coversFiles(grant.terms, action.files)) continue;
    const amounts = channels.includes(grant.origin.channel ?? "") ? amountsUnder(grant.terms, args) : undefined;
    if (amounts && store.grants.hasRoom(grant, amounts) && !isRetry(store, action, grant) && !isStopped(store, action))
      return { grantId: grant.id, amounts };
  }
  return undefined;
}

/** Counts the action against its grant. False if it may not start. Its definition must be that of this moment. */
export function useGrant(store: Store, action: ActionRecord, gate: Gate | undefined): boolean {
  const { id, grantId = "", definition } = action;
  if (!store.grants.isActive(grantId) || !definition || !mayBeGranted(action, gate)) return false;
  const grant = store.grants.find(grantId);
  const isSameTool =
    !endIfChanged(store, grant, definition) &&
    definition.server === grant.definition.server &&
    definition.schema === grant.definition.schema;
  return isSameTool && !isRetry(store, action, grant) && store.grants.use(grantId, id);
}
