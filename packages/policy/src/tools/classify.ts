import { serverId, type ToolCall } from "../gates.js";
import { filesOf } from "./files.js";
import { type Identity, identify } from "./identify.js";
import { readsWith } from "./table.js";

export interface Classification {
  effect: "read" | "act";
  source: "built-in" | "catalogue" | "annotation" | "config" | "unknown";
  /** A `command` can be made late, in its directory. What lives in a `session` cannot be made late. */
  timing: "standalone" | "command" | "session";
  /** Of a built-in tool. */
  toolset?: string;
  /** Whether it is a built-in tool of the terminal, file, code_execution or browser toolset. */
  local: boolean;
  /** The local paths that the call would read or attach: unresolved, but a `file:` URL is given as its path. */
  files: string[];
}

const LOCAL_TOOLSETS: readonly (string | undefined)[] = ["terminal", "file", "code_execution", "browser"];
const COMMANDS: readonly string[] = ["terminal", "execute_code"];

function effectOf(
  { kind, server, entry, governed, namesakes }: Identity,
  { values, readOnlyHint }: ToolCall,
  readOnlyToolsets: readonly string[],
): Pick<Classification, "effect" | "source"> {
  const knownToAct = namesakes.some((namesake) => !readsWith(namesake, values));
  if (kind === "built-in") return { effect: knownToAct ? "act" : "read", source: "built-in" };
  if (knownToAct) return { effect: "act", source: "catalogue" };
  if (kind !== "mcp") return { effect: "act", source: "unknown" };
  // A hint is for all arguments, and the catalogue may have found these to be harmless.
  const hasReadArguments = Object.keys(entry?.readsOnlyIf ?? {}).length > 0;
  if (readOnlyHint === false && !governed && !hasReadArguments) return { effect: "act", source: "annotation" };
  if (entry) return { effect: "read", source: "catalogue" };
  if (readOnlyHint) return { effect: "read", source: "annotation" };
  // Hermes knows a server's toolset by its name, with or without `mcp-`.
  const listed =
    server !== undefined &&
    readOnlyToolsets.some((toolset) => [server, `mcp-${server}`].map(serverId).includes(serverId(toolset)));
  return listed ? { effect: "read", source: "config" } : { effect: "act", source: "unknown" };
}

/**
 * Whether a call reads or acts, before any gate. What the catalogue holds against a tool's name (it acts, it reads
 * files) holds on any server. That it only reads holds on a server that also bears the catalogued name.
 */
export function classify(call: ToolCall, readOnlyToolsets: readonly string[] = []): Classification {
  const identity = identify(call);
  const { kind, tool, toolset, namesakes } = identity;
  const isCommand = kind === "built-in" && COMMANDS.includes(tool);
  return {
    ...effectOf(identity, call, readOnlyToolsets),
    timing: isCommand ? "command" : namesakes.some(({ session }) => session) ? "session" : "standalone",
    ...(toolset !== undefined && { toolset }),
    local: LOCAL_TOOLSETS.includes(toolset),
    files: filesOf(
      namesakes.flatMap(({ files }) => files),
      call.values,
    ),
  };
}
