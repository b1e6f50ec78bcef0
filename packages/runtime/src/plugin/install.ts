import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { BridgeError, messageOf, readRegularFile, writeFileAtomic } from "@hermes-action/base";
import { withValue } from "../home/config-edit.js";
import {
  type HermesConfig,
  hermesConfigPath,
  readHermesConfig,
  tryHermesConfig,
  valueAt,
} from "../home/config-file.js";
import { saveFile, unusable } from "../home/files.js";
import { isDirectory } from "../home/layout.js";
import { isPluginFile, PLUGIN_NAME, pluginDirectory, pluginFiles } from "./files.js";

export type PluginState = "current" | "missing" | "disabled" | "outdated";
type List = "enabled" | "disabled";

const LINK_FILE = "link.json";

function holds(path: string, content: Buffer): boolean {
  const file = readRegularFile(path, content.length);
  return file.ok && file.size === content.length && file.bytes.equals(content);
}

function isListed(config: unknown, list: List): boolean {
  const names = valueAt(config, ["plugins", list]);
  return Array.isArray(names) && names.includes(PLUGIN_NAME);
}

export function pluginState(home: string): PluginState {
  const directory = pluginDirectory(home);
  if (!existsSync(join(directory, "plugin.yaml"))) return "missing";
  const config = tryHermesConfig(home);
  if (!isListed(config, "enabled") || isListed(config, "disabled")) return "disabled";
  const isWhole = [...pluginFiles()].every(([name, content]) => holds(join(directory, name), content));
  return isWhole && existsSync(join(directory, LINK_FILE)) ? "current" : "outdated";
}

function without(config: HermesConfig, list: List, path: string): HermesConfig {
  if (!isListed(config.value, list)) return config;
  const index = (valueAt(config.value, ["plugins", list]) as unknown[]).indexOf(PLUGIN_NAME);
  return without(withValue(config, ["plugins", list, index], undefined, path), list, path);
}

function enabled(config: HermesConfig, path: string): HermesConfig {
  if (isListed(config.value, "enabled")) return config;
  const plugins = config.value.plugins ?? {};
  const names = valueAt(plugins, ["enabled"]) ?? [];
  if (typeof plugins !== "object" || Array.isArray(plugins) || !Array.isArray(names))
    throw unusable(config.place(["plugins", "enabled"]), '"plugins.enabled" must be a list of names');
  return withValue(config, ["plugins", "enabled", names.length], PLUGIN_NAME, path);
}

function changing<T>(home: string, change: () => T): T {
  try {
    return change();
  } catch (error) {
    if (error instanceof BridgeError) throw error;
    throw new BridgeError(
      "install_failed",
      `The hermes-action plugin in ${home} cannot be changed: ${messageOf(error)}.`,
      `Make ${pluginDirectory(home)} and ${hermesConfigPath(home)} writable, then try again.`,
    );
  }
}

/**
 * True if more than the link's command has changed. Each file is replaced in one step, and two installs at once write
 * the same bytes. The manifest and the config come last, so that Hermes never loads half of a new plugin.
 */
export function installPlugin(home: string, linkCommand: readonly string[]): boolean {
  if (!isDirectory(home))
    throw new BridgeError(
      "install_failed",
      `Hermes has no profile at ${home}.`,
      "Run `hermes setup`, or create the profile with `hermes profile create NAME`.",
    );
  const path = hermesConfigPath(home);
  const wantedConfig = (config: HermesConfig): HermesConfig => enabled(without(config, "disabled", path), path);
  return changing(home, () => {
    // A config that cannot be changed refuses the install before anything is written.
    wantedConfig(readHermesConfig(home));
    const directory = pluginDirectory(home);
    const files = pluginFiles();
    mkdirSync(directory, { recursive: true });
    const link = Buffer.from(`${JSON.stringify({ command: linkCommand })}\n`);
    if (!holds(join(directory, LINK_FILE), link)) writeFileAtomic(join(directory, LINK_FILE), link, 0o644);
    const stale = [...files]
      .filter(([name, content]) => !holds(join(directory, name), content))
      .sort(([a], [b]) => Number(a === "plugin.yaml") - Number(b === "plugin.yaml"));
    for (const [name, content] of stale) writeFileAtomic(join(directory, name), content, 0o644);
    const retired = readdirSync(directory).filter((name) => isPluginFile(name) && !files.has(name));
    for (const name of retired) rmSync(join(directory, name), { force: true });

    const config = readHermesConfig(home);
    const { text } = wantedConfig(config);
    if (text !== config.text) saveFile(path, text);
    return stale.length > 0 || text !== config.text;
  });
}

/** True if there was anything to remove. */
export function removePlugin(home: string): boolean {
  return changing(home, () => {
    const path = hermesConfigPath(home);
    const config = readHermesConfig(home);
    const { text } = without(without(config, "enabled", path), "disabled", path);
    if (text !== config.text) saveFile(path, text);
    const existed = existsSync(pluginDirectory(home));
    if (existed) rmSync(pluginDirectory(home), { recursive: true, force: true });
    return existed || text !== config.text;
  });
}
