import { type Check, checkFrom, groupBy, warn } from "@hermes-action/base";
import { decidingGate, type Gate } from "@hermes-action/policy";
import { CATALOGUE } from "@hermes-action/policy/tools";
import type { DesiredState } from "../desired/state.js";
import { effectiveProfile } from "../manifest/schema.js";

// No read takes this, whichever argument it is given as.
const ACTING_VALUE = "javascript:act()";

/** The catalogued actions of one server that an `allow` gate lets through. One that it names in full is meant. */
function unnamedActions(gates: readonly Gate[], profile: string, server: string): { gate: string; call: string }[] {
  const calls = CATALOGUE.filter(({ names }) => names.includes(server)).flatMap(({ acts, readsOnlyIf = {} }) => [
    ...acts.map((tool) => ({ tool, argument: undefined })),
    ...Object.entries(readsOnlyIf).flatMap(([tool, rule]) => Object.keys(rule).map((argument) => ({ tool, argument }))),
  ]);
  return calls.flatMap(({ tool, argument }) => {
    const values = new Map(argument ? [[argument, ACTING_VALUE]] : []);
    const gate = decidingGate(gates, { profile, server, tool: `mcp__${server}__${tool}`, serverTool: tool, values });
    if (gate?.action !== "allow" || (!argument && gate.tools.includes(tool))) return [];
    return { gate: gate.name, call: argument ? `${tool} with any ${argument}` : tool };
  });
}

export function checkAllowGates({ host: { config, manifest } }: DesiredState): Check[] {
  const { gates = [] } = config;
  if (!gates.some(({ action }) => action === "allow")) return [];
  const found = Object.keys(manifest.profiles).flatMap((profile) =>
    (effectiveProfile(manifest, profile).mcp ?? []).flatMap((server) => unnamedActions(gates, profile, server)),
  );
  const faults = [...groupBy(found, ({ gate }) => gate)].map(([name, ofGate]) => {
    const calls = new Set(ofGate.map(({ call }) => call));
    return `The gate "${name}" lets these act without a yes: ${[...calls].join(", ")}. Narrow it: known reads need no gate.`;
  });
  return [checkFrom("allow-gates", faults, "No allow gate lets a known action through unnamed.", warn)];
}
