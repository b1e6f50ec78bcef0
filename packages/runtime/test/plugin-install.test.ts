import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import {
  installPlugin,
  PLUGIN_VERSION,
  pluginDirectory,
  pluginFiles,
  pluginState,
  removePlugin,
} from "@hermes-action/runtime/plugin";
import { expect, test } from "vitest";

function setUp(config: string) {
  const box = sandbox("none");
  const path = box.write(join(box.hermesHome, "config.yaml"), config);
  return { box, home: box.hermesHome, config: () => readFileSync(path, "utf8") };
}

test("installing and removing leaves the user's config as it was", () => {
  const before = "# Mine\nmodel: x # cheap\nplugins:\n  enabled:\n    - other\n";
  const { home, config } = setUp(before);
  expect(pluginState(home)).toBe("missing");
  expect(installPlugin(home, ["node", "a.js"])).toBe(true);
  expect([pluginState(home), config()]).toEqual(["current", `${before}    - hermes-action\n`]);
  expect(installPlugin(home, ["node", "b.js"])).toBe(false);
  expect(readFileSync(join(pluginDirectory(home), "link.json"), "utf8")).toBe('{"command":["node","b.js"]}\n');
  expect([removePlugin(home), removePlugin(home), config()]).toEqual([true, false, before]);
  expect(existsSync(pluginDirectory(home))).toBe(false);
});

test("an install repairs a plugin that is outdated or disabled", () => {
  const { box, home } = setUp("");
  installPlugin(home, ["node"]);
  box.write(join(pluginDirectory(home), "link.py"), "old");
  const retired = box.write(join(pluginDirectory(home), "retired.py"), "old");
  expect([pluginState(home), installPlugin(home, ["node"]), pluginState(home)]).toEqual(["outdated", true, "current"]);
  expect(existsSync(retired)).toBe(false);
  box.configureHermes(["plugins", "disabled"], ["hermes-action"]);
  expect([pluginState(home), installPlugin(home, ["node"]), pluginState(home)]).toEqual(["disabled", true, "current"]);
});

test.each(["plugins: {enabled: all}\n", "plugins: [a]\n", "a: [\n"])("the config %j refuses the install", (text) => {
  const { home, config } = setUp(text);
  expect(() => installPlugin(home, ["node"])).toThrow(/config\.yaml:\d/);
  expect([config(), existsSync(pluginDirectory(home))]).toEqual([text, false]);
});

test("the plugin's files carry its version", () => {
  expect(String(pluginFiles().get("plugin.yaml"))).toContain(`version: "${PLUGIN_VERSION}"`);
  expect(String(pluginFiles().get("link.py"))).toContain(`VERSION = "${PLUGIN_VERSION}"`);
});
