import { BridgeError, compact } from "@hermes-action/base";
import { explainTool, kindOf } from "@hermes-action/engine";
import type { ConfigContext } from "@hermes-action/engine/context";
import { judge } from "@hermes-action/policy";
import { runtimeStatus } from "@hermes-action/reports/inspect";
import type { ToolReport } from "@hermes-action/reports/shapes";
import { activeProfile, homeFor } from "@hermes-action/runtime";
import { installPlugin, pluginDirectory, type ToolInfo } from "@hermes-action/runtime/plugin";
import { liveTools, unconnected } from "./live-tools.js";

function judged(context: ConfigContext, profile: string, info: ToolInfo): ToolReport["tools"][number] {
  const { name, toolset, server, tool, readOnlyHint } = info;
  const call = { profile, tool: name, server, serverTool: tool, readOnlyHint, values: new Map<string, string>() };
  const { effect, timing, source } = kindOf(call, context);
  const { gates, final } = explainTool(context, call, effect);
  return compact({
    ...{ name, toolset, server, tool, effect },
    verdict: judge({ gate: final?.action, effect, timing }, "rehearsal"),
    source: final ? "gate" : source === "built-in" ? "table" : source,
    gate: final?.name,
    conditionalGates: gates.filter((gate) => gate !== final).map((gate) => gate.name),
  });
}

/** `linkCommand` is for the plugin, if that must be installed first. */
export async function reportTools(
  context: ConfigContext,
  input: { profile?: string },
  linkCommand: string[],
): Promise<ToolReport> {
  const { config, env } = context;
  const { available, error = "" } = await runtimeStatus(context);
  if (!available) throw new BridgeError("hermes_unavailable", error, "`hermes-action doctor` checks the set-up.");
  const chosen = input.profile ?? config.defaults.profile ?? activeProfile(env);
  const [profile, home] = [chosen ?? "default", homeFor(env, chosen)];
  const installed = installPlugin(home, linkCommand);
  const listing = await liveTools(context, chosen);
  const place = ({ server, toolset, name }: ToolInfo): string => `${server ? `1${server}` : `0${toolset}`} ${name}`;
  const sorted = listing.tools.toSorted((a, b) => (place(a) < place(b) ? -1 : 1));
  return {
    profile,
    servers: listing.servers,
    tools: sorted.map((tool) => judged(context, profile, tool)),
    warnings: [
      ...(installed ? [`The hermes-action plugin was installed in ${pluginDirectory(home)}.`] : []),
      ...unconnected(listing).map((name) => `The MCP server "${name}" is not connected, so its tools are missing.`),
    ],
  };
}
