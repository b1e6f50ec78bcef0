import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const PLUGIN_NAME = "hermes-action";
/** The version of what the plugin and the link say to each other. plugin.yaml and link.py repeat it. */
export const PLUGIN_VERSION = "1";

export const pluginDirectory = (home: string): string => join(home, "plugins", PLUGIN_NAME);

export const isPluginFile = (name: string): boolean => name.endsWith(".py") || name === "plugin.yaml";

/** The contents of the plugin's files, by name. */
export function pluginFiles(): Map<string, Buffer> {
  const directory = join(import.meta.dirname, "templates", "hermes_action");
  const names = readdirSync(directory).filter(isPluginFile).sort();
  return new Map(names.map((name) => [name, readFileSync(join(directory, name))]));
}
