// Apart from the rest, since an MCP server needs it for its list of tools, and nothing that runs Hermes.
import { stateDirectory } from "@hermes-action/base";
import { effectivePreset } from "@hermes-action/config";
import type { ConfigContext } from "@hermes-action/engine/context";
import { acts } from "@hermes-action/policy";
import { isKnownToLeak } from "@hermes-action/runtime";
import type { AgentSettings } from "./shapes.js";

export function agentSettings({ config, env }: ConfigContext): AgentSettings {
  const { adapter, endpoints, command } = config.runtime;
  const mayAct =
    (adapter === "hermes-api" && endpoints.some(({ read_only }) => read_only)) ||
    Object.keys(config.presets).some((preset) => effectivePreset(config, preset).read_only_toolsets.some(acts)) ||
    isKnownToLeak({ command, env, stateDirectory: stateDirectory(env) });
  const hasPipelines = Object.keys(config.pipelines ?? {}).length > 0;
  return { waitSeconds: config.mcp.wait, plansAreReadOnly: !mayAct, hasPipelines };
}
