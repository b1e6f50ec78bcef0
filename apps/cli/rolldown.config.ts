import { chmodSync, copyFileSync, cpSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { defineConfig } from "rolldown";
// @boundaries-ignore A build setting, like tsconfig.base.json.
import { bundleOptions } from "../../rolldown.base.ts";

const { resolve } = createRequire(import.meta.url);
const shared = bundleOptions({
  dir: "dist",
  resolve,
  withTemplates: ["config", "host", "installers", "runtime/plugin"],
});

export default defineConfig({
  ...shared,
  // The libraries start the other entries by these names, from beside their own file.
  input: {
    "hermes-action": "src/main.ts",
    "guard-main": resolve("@hermes-action/runtime/guard-main"),
    "link-main": resolve("@hermes-action/core/link-main"),
    "validator-main": createRequire(resolve("@hermes-action/core")).resolve("@hermes-action/engine/validator-main"),
    "worker-main": resolve("@hermes-action/core/worker-main"),
  },
  output: {
    ...shared.output,
    cleanDir: true,
    // Each file has a cost of its own, so each step of a request is one. A group takes what its modules import, unless
    // an earlier group has it. start-up.test.ts fails if a command comes to load more than it needs.
    codeSplitting: {
      groups: [
        {
          name: "base",
          test: /packages\/base\/dist\/(concurrency|errors|locations|objects|text|version)|runtime\/dist\/home\/layout|src\/dispatch/,
        },
        { name: "config", test: /config\/dist\/load/ },
        {
          name: "client",
          test: /commands\/with-client|terminal\/signals|context\/context|policy\/dist\/gates|methods\/(common|method)\./,
        },
        { name: "intercept", test: /engine\/dist\/intercept/ },
        { name: "settings", test: /inspect\/agent-settings|base\/dist\/result/ },
        { name: "run-command", test: /commands\/(run|held-command)\./ },
        { name: "hermes-config", test: /runtime\/dist\/home\/config-file|engine\/dist\/calls\/kept-rules/ },
        {
          name: "resolve",
          test: /engine\/dist\/(dry-run|resolve(?!\/attachments))|base\/dist\/views|process\/limited|methods\/requests/,
        },
        { name: "tools", test: /policy\/dist\/tools\/(identify|files)|engine\/dist\/calls\/vouch/ },
        { name: "run", test: /engine\/dist\/direct|core\/dist\/store/ },
        { name: "judging", test: /engine\/dist\/calls\/rules/ },
        { name: "engine", test: /engine\/dist\/index/ },
        { name: "mcp", test: /commands\/mcp\./ },
      ],
    },
  },
  plugins: [
    ...shared.plugins,
    {
      // The SDK makes a validator for each connection, and uses it only in methods that we do not call.
      name: "sdk-without-ajv",
      load: {
        filter: { id: /@modelcontextprotocol\/sdk\/dist\/esm\/validation\/ajv-provider\.js$/ },
        handler: () => `export class AjvJsonSchemaValidator {
          getValidator() { throw new Error("The SDK's validator is left out of this bundle."); }
        }`,
      },
    },
    {
      name: "finish-dist",
      writeBundle() {
        chmodSync("dist/hermes-action.js", 0o755);
        cpSync(dirname(resolve("@hermes-action/console/index.html")), "dist/console", { recursive: true });
        copyFileSync(resolve("@hermes-action/config/config.schema.json"), "dist/config.schema.json");
      },
    },
  ],
});
