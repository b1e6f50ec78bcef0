import { type Check, fail, pass, toBridgeError, warn, worstStatus } from "@hermes-action/base";
import type { ConfigContext } from "@hermes-action/engine/context";
import { gateProblems, type LiveTool } from "@hermes-action/policy/tools";
import { activeProfile, homeFor, profileHomes } from "@hermes-action/runtime";
import { hookFault } from "@hermes-action/runtime/hook";
import { pluginState, type ToolListing } from "@hermes-action/runtime/plugin";
import { liveTools, unconnected } from "./live-tools.js";
import { judgeWalls } from "./walls.js";

interface Finding {
  profile: string;
  check: Check;
  tools?: LiveTool[];
  walls?: ToolListing["walls"];
}

/** Those that our runs use, that are behind the gates, or that have the plugin. Undefined is a home without a name. */
function profilesInUse({ config, env }: ConfigContext): (string | undefined)[] {
  const ofPresets = Object.values(config.presets).map(({ profile }) => profile);
  const others = [...profileHomes(env)].flatMap(([name, home]) =>
    ofPresets.includes(name) || pluginState(home) !== "missing" || !hookFault(name, home) ? name : [],
  );
  const usual = config.defaults.profile ?? activeProfile(env);
  return [usual, ...others.filter((name) => name !== (usual ?? "default"))];
}

/** It repairs nothing, so that it tells what Hermes' own sessions meet. */
async function examine(context: ConfigContext, name: string | undefined): Promise<Finding> {
  const profile = name ?? "default";
  const found = (status: typeof pass, text: string, listing?: ToolListing): Finding => ({
    profile,
    check: status("plugin", `${profile}: ${text}`),
    tools: listing?.tools,
    walls: listing?.link ? listing.walls : undefined,
  });
  const install = `\`hermes-action install hermes${name ? ` --profile ${name}` : ""}\``;
  const state = pluginState(homeFor(context.env, name));
  if (state !== "current") return found(warn, `it is ${state}. The first execute puts that right, as does ${install}.`);
  try {
    const listing = await liveTools(context, name, true);
    const { tools, link } = listing;
    if (!link) return found(fail, `Hermes loads it, but it cannot reach hermes-action. Run ${install}.`, listing);
    const down = unconnected(listing);
    const works = `Hermes loads it, it reaches hermes-action, and it sees ${tools.length} tools.`;
    return down.length === 0
      ? found(pass, works, listing)
      : found(warn, `${works} These MCP servers are not connected: ${down.join(", ")}.`, listing);
  } catch (error) {
    const { message, hint } = toBridgeError(error);
    return found(fail, `${message} ${hint}`);
  }
}

function matchGates({ config: { gates = [] }, env }: ConfigContext, findings: readonly Finding[]): Check {
  const id = "gates:live";
  const live = new Map(findings.flatMap(({ profile, tools }) => (tools ? [[profile, tools] as const] : [])));
  if (live.size === 0) return warn(id, "Not checked: the plugin must work before Hermes' tools can be listed.");
  const existing = profileHomes(env);
  const problems = [
    ...gateProblems(gates, live),
    ...gates
      .filter(({ profiles }) => profiles?.every((name) => !existing.has(name)))
      .map(({ name }) => ({ gate: name, problem: "Hermes has none of its profiles" })),
  ];
  const where = `the live tools of ${[...live.keys()].join(", ")}`;
  if (problems.length === 0) return pass(id, `No gate is without effect on ${where}.`);
  const lines = problems.map(({ gate, problem }) => `"${gate}": ${problem}.`);
  return warn(
    id,
    [`These gates decide nothing on ${where}. Compare them with \`hermes-action tools\`.`, ...lines].join("\n"),
  );
}

const joined = (id: string, checks: readonly Check[]): Check => ({
  id,
  status: worstStatus(checks.map(({ status }) => status)),
  detail: checks.map(({ detail }) => detail).join("\n"),
});

/** A round trip through each profile's plugin and walls, and the gates against the tools that it brings back. */
export async function diagnosePlugin(context: ConfigContext, isUntried: boolean): Promise<Check[]> {
  const findings: Finding[] = [];
  // One at a time, since each starts all of a profile's MCP servers.
  for (const name of profilesInUse(context)) findings.push(await examine(context, name));
  const plugins = findings.map(({ check }) => check);
  // On a Hermes that we have run, it is enough to hear once that the plugin is missing.
  const walls = findings.flatMap(({ profile, walls }) => (walls || isUntried ? judgeWalls(profile, walls) : []));
  return [
    joined("plugin", plugins),
    ...(walls.length > 0 ? [joined("walls", walls)] : []),
    ...(context.config.gates?.length ? [matchGates(context, findings)] : []),
  ];
}
