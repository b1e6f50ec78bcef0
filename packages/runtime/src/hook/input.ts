import { BridgeError, exceededLimit, isRecord, parseJson } from "@hermes-action/base";
import { parseArguments, type ToolArguments } from "./arguments.js";

/** One tool call, as our plugin or Hermes' pre_tool_call hook describes it. */
export interface HermesCall extends ToolArguments {
  /** As Hermes names it. */
  tool: string;
  sessionId?: string;
  /** The rest is known only to the plugin. With it comes a `callId`, under which it will report the result. */
  callId?: string;
  /** Of the process that will report it. */
  pid?: number;
  parentSessionId?: string;
  directory?: string;
  server?: string;
  serverTool?: string;
  readOnlyHint?: boolean;
  /** A fingerprint of an MCP tool's schema. */
  schemaHash?: string;
  /** How long Hermes says that it waits for our answer. 0 is without a limit. */
  waitSeconds?: number;
  /** How much of that had passed when the hook was started. */
  spentSeconds?: number;
}

/** What became of a call. `nonzero` is a command that ran to its end, with another exit code than 0. */
const CALL_OUTCOMES = ["done", "failed", "nonzero", "unknown"] as const;
export type CallOutcome = (typeof CALL_OUTCOMES)[number];

/** The plugin also runs the hook to report a result, or the end of a turn. */
export type HookInput =
  | { event: "call"; call: HermesCall }
  | { event: "result"; callId: string; status: CallOutcome; result?: string }
  | { event: "turn-end"; sessionId: string };

const unreadable = (reason: string): BridgeError =>
  new BridgeError("invalid_request", `The hook's input ${reason}.`, "");
const textOf = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export function parseHookInput(text: string): HookInput {
  const parsed = parseJson(text);
  const excess = exceededLimit(parsed);
  if (excess) throw unreadable(excess);
  const payload = isRecord(parsed) ? parsed : {};
  if (payload.hook_event_name === "hermes_action_turn_end")
    return { event: "turn-end", sessionId: String(payload.sessionId) };
  if (payload.hook_event_name === "hermes_action_result") {
    const status = CALL_OUTCOMES.find((known) => known === payload.status) ?? "unknown";
    return { event: "result", callId: String(payload.callId), status, result: textOf(payload.result) };
  }

  const { tool_name: tool, session_id } = payload;
  const input = parseArguments(text, "tool_input");
  if (typeof tool !== "string" || !/^[\w.:/-]{1,200}$/.test(tool) || !input)
    throw unreadable("is not JSON with a tool_name and a tool_input");
  const extra = isRecord(payload.extra) ? payload.extra : {};
  const plugin = isRecord(extra.hermes_action) ? extra.hermes_action : {};
  const call = {
    ...input,
    tool,
    // Hermes 0.14 leaves the session out, but on its API server it names the task after it.
    sessionId: textOf(plugin.sessionId) ?? textOf(session_id) ?? textOf(extra.task_id),
    callId: textOf(plugin.callId),
    pid: Number.isSafeInteger(plugin.pid) ? Number(plugin.pid) : undefined,
    parentSessionId: textOf(plugin.parentSessionId),
    directory: textOf(plugin.directory),
    server: textOf(plugin.server),
    serverTool: textOf(plugin.tool),
    schemaHash: textOf(plugin.schemaHash),
    waitSeconds: typeof plugin.waitSeconds === "number" ? plugin.waitSeconds : undefined,
    spentSeconds: typeof plugin.spentSeconds === "number" ? plugin.spentSeconds : undefined,
    readOnlyHint: typeof plugin.readOnlyHint === "boolean" ? plugin.readOnlyHint : undefined,
  };
  return { event: "call", call };
}
