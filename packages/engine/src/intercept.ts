// Step 4 of a request: each tool call passes, is recorded, is held or is blocked. Hermes' own cron and chat enter here,
// through its hook. Without the plugin that starts anew for each call, so one that needs no record loads only the rules.
import { existsSync } from "node:fs";
import { pausePath, RUN_SECRET, stateDirectory, storePath } from "@hermes-action/base";
import { coversTool } from "@hermes-action/policy";
import {
  findEstop,
  hermesRoot,
  isManaged,
  parseHookInput,
  SELF_TEST_REASON,
  SELF_TEST_TOOL,
} from "@hermes-action/runtime/hook";
import { isMarked } from "./calls/shared-session.js";
import type { ConfigContext } from "./context/context.js";

/**
 * Without a reason to block it, the call passes, and has an `actionId` if it awaits a receipt. It throws on any fault,
 * and the caller must block then.
 */
export async function intercept(
  context: ConfigContext,
  { profile, hookInput }: { profile: string; hookInput: string },
): Promise<{ block?: string; actionId?: string; reportedId?: string }> {
  const { config, env } = context;
  const input = parseHookInput(hookInput);
  const hasStore = existsSync(storePath(stateDirectory(env)));
  if (input.event !== "call")
    return hasStore ? (await import("./receipts.js")).takeReport(context, profile, input) : {};

  const call = { ...input.call, profile };
  if (call.tool === SELF_TEST_TOOL) return { block: SELF_TEST_REASON };
  const mayBeGated = config.gates?.some((gate) => coversTool(gate, call));
  // A job of ours is known by the secret in its environment or, on a server, by its session.
  const isOurs = env[RUN_SECRET] || isMarked(stateDirectory(env), call);
  const mayBeOurs = isOurs || (hasStore && call.sessionId);
  const mayBePaused = existsSync(pausePath(stateDirectory(env))) || findEstop(hermesRoot(env));
  const isWatched = mayBeOurs || mayBePaused || isManaged(env, profile);
  if (!mayBeGated && !isWatched) return {};
  const { gateFor, kindOf } = await import("./calls/rules.js");
  const gate = gateFor(call, context);
  if (!gate && !isWatched) return {};
  if (!isOurs && (!gate || gate.action === "allow") && kindOf(call, context).effect === "read") return {};
  const answer = await (await import("./judge-call.js")).judgeCall(context, call, env[RUN_SECRET]);
  return answer.pass ? { actionId: answer.actionId } : { block: answer.text };
}
