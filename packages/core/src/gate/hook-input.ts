import { randomUUID } from "node:crypto";
import { BridgeError, exceededLimit, isRecord, parseJson, parseJsonObject, sha256 } from "@hermes-action/base";
import { plainToolName, type ToolCall } from "@hermes-action/policy";

export interface HookCall extends ToolCall {
  /** The arguments as JSON, with sorted keys. */
  input: string;
  /** Equal exactly for the same profile, tool, arguments and, unless it is an MCP tool, directory. */
  hash: string;
  sessionId?: string;
  cwd?: string;
}

// An escape is matched on its own: a pattern for a whole string overflows on one that has millions of them.
const QUOTE_OR_LONG_NUMBER = /\\.|"|-?\d[\d.eE+-]{15,}/g;

const unreadable = (reason: string): BridgeError =>
  new BridgeError("invalid_request", `The hook's input ${reason}.`, "");

/** JavaScript would round a 64-bit id, and two different calls would look the same. So it travels as marked text. */
function markLongNumbers(json: string, mark: string): string {
  let isInString = false;
  return json.replace(QUOTE_OR_LONG_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' ? token : `"${mark}${token}"`;
  });
}

function withMarkedNumbers(
  payload: Record<string, unknown>,
  json: string,
  mark: string,
): Record<string, unknown> | undefined {
  const marked = markLongNumbers(json, mark);
  return marked === json ? payload : parseJsonObject(marked);
}

function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sorted(value[key])]),
  );
}

export function parseHookCall(text: string, profile: string): HookCall {
  const excess = exceededLimit(parseJson(text));
  if (excess) throw unreadable(excess);
  const payload = parseJsonObject(text);
  const mark = randomUUID();
  const toJson = (value: unknown, indent?: number): string =>
    JSON.stringify(sorted(value), null, indent).replace(new RegExp(`"${mark}([^"]*)"`, "g"), "$1");

  const { tool_name: tool, session_id, extra, cwd } = payload ?? {};
  // Hermes 0.14 leaves the session out, but on its API server it names the task after it.
  const sessionId = session_id || (isRecord(extra) && extra.task_id);
  const input = payload && (withMarkedNumbers(payload, text, mark)?.tool_input ?? {});
  if (typeof tool !== "string" || !/^[\w.:/-]{1,200}$/.test(tool) || !isRecord(input)) {
    throw unreadable("is not JSON with a tool_name and a tool_input");
  }
  // `gh pr merge` in one repository is not `gh pr merge` in another.
  const place = tool.startsWith("mcp_") ? "" : JSON.stringify(cwd ?? null);
  const asText = (value: unknown): string =>
    typeof value === "string" && !value.startsWith(mark) ? value : toJson(value);
  return {
    profile,
    tool,
    values: new Map(Object.entries(input).map(([name, value]) => [name, asText(value)])),
    input: toJson(input, 2),
    hash: sha256(`${profile}\n${plainToolName(tool)}\n${place}\n${toJson(input)}`),
    sessionId: typeof sessionId === "string" && sessionId ? sessionId : undefined,
    cwd: typeof cwd === "string" && cwd.startsWith("/") ? cwd : undefined,
  };
}
