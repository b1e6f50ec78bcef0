import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { parseJsonObject } from "@hermes-action/base";
import {
  hermesConfigPath,
  profileHome,
  readHermesConfig,
  readText,
  saveFile,
  unusable,
  valueAt,
  withValue,
} from "@hermes-action/runtime/home";
import {
  installPlugin,
  PLUGIN_NAME,
  type PluginState,
  pluginDirectory,
  pluginState,
  removePlugin,
} from "@hermes-action/runtime/plugin";
import type { Machine } from "../machine/machine.js";
import type { Address, Resource } from "./resource.js";

export const CURRENT: PluginState = "current";

export const linkPath = (home: string): string => join(pluginDirectory(home), "link.json");

/** Each run points the link at its own program, so any that exists will do. */
function hasWorkingLink(home: string): boolean {
  const command = parseJsonObject(readText(linkPath(home)) ?? "")?.command;
  return Array.isArray(command) && command.length > 0 && command.every((path) => existsSync(String(path)));
}

function disable(home: string): void {
  const [config, path] = [readHermesConfig(home), hermesConfigPath(home)];
  const others = valueAt(config.value, ["plugins", "disabled"]);
  const names = [...(Array.isArray(others) ? others : []), PLUGIN_NAME];
  saveFile(path, withValue(config, ["plugins", "disabled"], names, path).text);
}

/** Our plugin's files, and its name in the profile's config.yaml. */
export function pluginResource({ root, linkCommand }: Machine, { profile }: Address): Resource {
  const home = profileHome(root, profile);
  return {
    target: `${profile}: plugin ${PLUGIN_NAME}`,
    read(): PluginState | undefined {
      const state = pluginState(home);
      if (state === "missing") return undefined;
      return state === CURRENT && !hasWorkingLink(home) ? "outdated" : state;
    },
    validate() {
      const { value, place } = readHermesConfig(home);
      if (Array.isArray(value.plugins) || !Array.isArray(valueAt(value, ["plugins", "enabled"]) ?? []))
        throw unusable(place(["plugins"]), '"plugins.enabled" must be a list of names');
    },
    write(value) {
      if (value === undefined) removePlugin(home);
      else installPlugin(home, linkCommand);
      if (value === "disabled") disable(home);
    },
    // An earlier release's files would not work with this one.
    restorable: (value) => (value === "outdated" ? CURRENT : value),
    show: String,
    sharedFile: relative(root, hermesConfigPath(home)),
  };
}
