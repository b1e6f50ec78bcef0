import { dirname } from "node:path";
import { configDirectory, stateDirectory } from "@hermes-action/base";
import type { ConfigContext } from "@hermes-action/engine/context";
import { directEnvironment } from "@hermes-action/engine/hermes";
import { listTools, type ToolListing } from "@hermes-action/runtime/plugin";

/** Starts Hermes, which loads our plugin, which pings us. No model is called. Without a profile, it is the active one. */
export function liveTools(
  context: ConfigContext,
  profile: string | undefined,
  withWalls = false,
): Promise<ToolListing> {
  const { config, cwd, env, signal } = context;
  const linkEnv = { XDG_STATE_HOME: dirname(stateDirectory(env)), XDG_CONFIG_HOME: dirname(configDirectory(env)) };
  return listTools({
    command: config.runtime.command,
    env: directEnvironment(context, 0),
    profile,
    cwd,
    linkEnv,
    withWalls,
    signal,
  });
}

export const unconnected = ({ servers }: ToolListing): string[] =>
  Object.keys(servers).filter((name) => !servers[name]);
