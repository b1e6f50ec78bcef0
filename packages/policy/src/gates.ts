import type { GateAction } from "@hermes-action/base";
import { builtInToolsetOf, NO_MCP } from "./toolsets.js";

export interface Gate {
  name: string;
  server?: string;
  tools: readonly string[];
  /** Argument to regular expression. All must match. */
  input?: Readonly<Record<string, string>>;
  /** Directories, one of which must hold each file that the call names. */
  within?: readonly string[];
  action: GateAction;
  profiles?: readonly string[];
}

export interface ToolCall {
  profile: string;
  tool: string;
  /** Each argument as text: a string as it is, anything else as JSON. */
  values: ReadonlyMap<string, string>;
}

/** One spelling for both of Hermes', which also turns every other character of a name into an underscore. */
export function plainToolName(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d*?]+/g, "_");
}

function matchesGlob(glob: string, name: string): boolean {
  return new RegExp(`^${plainToolName(glob).replaceAll("?", ".").replace(/\*+/g, ".*")}$`).test(plainToolName(name));
}

/** The tool's name within a server, or undefined if it is not that server's. */
function nameWithin(server: string, tool: string): string | undefined {
  const id = server.toLowerCase().replace(/\W/g, "_");
  const prefix = [`mcp__${id}__`, `mcp_${id}_`].find((start) =>
    tool.toLowerCase().replace(/\W/g, "_").startsWith(start),
  );
  return prefix && tool.slice(prefix.length);
}

export function coversTool({ server, tools, profiles }: Gate, { profile, tool }: Omit<ToolCall, "values">): boolean {
  const name = server === undefined ? tool : nameWithin(server, tool);
  if (name === undefined || (profiles && !profiles.includes(profile))) return false;
  return tools.some((glob) => matchesGlob(glob, name) || (glob.startsWith("mcp_") && matchesGlob(glob, tool)));
}

/** The first gate that matches decides. With none, the call is allowed. */
export function decidingGate(
  gates: readonly Gate[],
  call: ToolCall,
  staysWithin: (directories: readonly string[]) => boolean = () => false,
): Gate | undefined {
  const matchesInput = ([argument, pattern]: [string, string]): boolean => {
    const value = call.values.get(argument);
    return value !== undefined && new RegExp(pattern).test(value);
  };
  return gates.find(
    (gate) =>
      coversTool(gate, call) &&
      Object.entries(gate.input ?? {}).every(matchesInput) &&
      (!gate.within || staysWithin(gate.within)),
  );
}

export type Verdict = "pass" | "hold" | "block";

const VERDICTS: Readonly<Record<GateAction, readonly [inApprovedJob: Verdict, elsewhere: Verdict]>> = {
  allow: ["pass", "pass"],
  approve: ["pass", "hold"],
  "approve-each": ["hold", "hold"],
  "job-only": ["pass", "block"],
  deny: ["block", "block"],
};

export function verdictOf(action: GateAction, inApprovedJob: boolean): Verdict {
  return VERDICTS[action][inApprovedJob ? 0 : 1];
}

/** What a run needs to make this one call. Undefined for a plugin's tool, whose toolset we cannot know. */
export function toolsetsFor(tool: string, { server }: Gate): string[] | undefined {
  // An underscore in a server's name may stand for a hyphen, so such a name cannot be read from the tool's.
  const named = server ?? /^mcp__([^_]+)__/.exec(tool)?.[1];
  const builtIn = builtInToolsetOf(tool);
  return named ? [named] : builtIn ? [builtIn, NO_MCP] : undefined;
}
