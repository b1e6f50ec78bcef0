import { chmodSync, copyFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { defineConfig } from "rolldown";

const { resolve } = createRequire(import.meta.url);

const bundle = defineConfig({
  // The libraries start the other entries by these names, from beside their own file.
  input: {
    main: "src/main.ts",
    "guard-main": resolve("@hermes-action/runtime/guard-main"),
    "worker-main": resolve("@hermes-action/core/worker-main"),
  },
  platform: "node",
  resolve: {
    // jsonc-parser's main file loads its parts in a way that a bundler cannot follow.
    mainFields: ["module", "main"],
    alias: {
      "node-gyp-build": resolve("./src/native-addon.cts"),
      // The same parser as ES modules, of which the unused ones can be left out.
      yaml: join(createRequire(resolve("@hermes-action/config")).resolve("yaml/package.json"), "../browser/index.js"),
    },
  },
  // CommonJS starts faster than ES modules, and commands load only the chunks that they need.
  output: {
    dir: "dist",
    format: "cjs",
    minify: true,
    comments: { annotation: false, jsdoc: false },
    cleanDir: true,
    chunkFileNames: "[name]-[hash].js",
    // Nearly every command needs these, and each file has a cost of its own.
    codeSplitting: { groups: [{ name: "base", test: /packages[\\/](base|policy)[\\/]dist/ }] },
    // The launcher's scripts can only `require`.
    dynamicImportInCjs: false,
  },
  plugins: [
    {
      // The SDK loads ajv for methods that we never call.
      name: "leave-out-ajv",
      load: (id) => (id.endsWith("/validation/ajv-provider.js") ? "export class AjvJsonSchemaValidator {}" : null),
    },
    {
      name: "finish-dist",
      writeBundle() {
        writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
        copyFileSync(resolve("@hermes-action/config/config.schema.json"), "dist/config.schema.json");
      },
    },
  ],
});

const launcher = defineConfig({
  input: "src/launch.cts",
  platform: "node",
  output: { file: "dist/hermes-action.js", format: "cjs" },
  plugins: [{ name: "make-executable", writeBundle: () => chmodSync("dist/hermes-action.js", 0o755) }],
});

export default [bundle, launcher];
