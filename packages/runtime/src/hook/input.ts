import { randomUUID } from "node:crypto";
import { BridgeError, canonicalJson, exceededLimit, isRecord, parseJson, parseJsonObject } from "@hermes-action/base";

/** One tool call, as Hermes describes it to a pre_tool_call hook. */
export interface HookInput {
  tool: string;
  /** Each argument as text. */
  values: ReadonlyMap<string, string>;
  /** The arguments as JSON with sorted keys, for people and on one line. */
  input: string;
  compactInput: string;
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

export function parseHookInput(text: string): HookInput {
  const excess = exceededLimit(parseJson(text));
  if (excess) throw unreadable(excess);
  const payload = parseJsonObject(text);
  const mark = randomUUID();
  const toJson = (value: unknown, indent?: number): string =>
    canonicalJson(value, indent).replace(new RegExp(`"${mark}([^"]*)"`, "g"), "$1");

  const { tool_name: tool, session_id, extra, cwd } = payload ?? {};
  // Hermes 0.14 leaves the session out, but on its API server it names the task after it.
  const sessionId = session_id || (isRecord(extra) && extra.task_id);
  const marked = payload ? markLongNumbers(text, mark) : text;
  const input = payload && ((marked === text ? payload : parseJsonObject(marked))?.tool_input ?? {});
  if (typeof tool !== "string" || !/^[\w.:/-]{1,200}$/.test(tool) || !isRecord(input)) {
    throw unreadable("is not JSON with a tool_name and a tool_input");
  }
  const asText = (value: unknown): string =>
    typeof value === "string" && !value.startsWith(mark) ? value : toJson(value);
  return {
    tool,
    values: new Map(Object.entries(input).map(([name, value]) => [name, asText(value)])),
    input: toJson(input, 2),
    compactInput: toJson(input),
    sessionId: typeof sessionId === "string" && sessionId ? sessionId : undefined,
    cwd: typeof cwd === "string" && cwd.startsWith("/") ? cwd : undefined,
  };
}
