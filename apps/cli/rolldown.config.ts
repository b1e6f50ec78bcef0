import { chmodSync, copyFileSync, cpSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { defineConfig } from "rolldown";

const { resolve } = createRequire(import.meta.url);

export default defineConfig({
  // The libraries start the other entries by these names, from beside their own file.
  input: {
    "hermes-action": "src/main.ts",
    "guard-main": resolve("@hermes-action/runtime/guard-main"),
    "link-main": resolve("@hermes-action/core/link-main"),
    "worker-main": resolve("@hermes-action/core/worker-main"),
  },
  platform: "node",
  // The driver finds its binary beside its own files.
  external: ["@photostructure/sqlite"],
  resolve: {
    // jsonc-parser's main file loads its parts in a way that a bundler cannot follow.
    mainFields: ["module", "main"],
    // yaml's own build as ES modules, of which the unused ones can be left out.
    alias: {
      yaml: join(createRequire(resolve("@hermes-action/config")).resolve("yaml/package.json"), "../browser/index.js"),
    },
  },
  // CommonJS starts faster than ES modules, and commands load only the chunks that they need.
  output: {
    dir: "dist",
    format: "cjs",
    dynamicImportInCjs: false,
    minify: true,
    comments: { annotation: false, jsdoc: false },
    cleanDir: true,
    chunkFileNames: "[name]-[hash].js",
    // Each file has a cost of its own, so each step of a request is one. A group takes what its modules import, unless
    // an earlier group has it. start-up.test.ts fails if a command comes to load more than it needs.
    codeSplitting: {
      groups: [
        {
          name: "base",
          test: /packages\/base\/dist\/(concurrency|errors|locations|objects|text|version)|runtime\/dist\/home\/layout/,
        },
        { name: "config", test: /config\/dist\/load/ },
        { name: "client", test: /commands\/with-client/ },
        { name: "rules", test: /engine\/dist\/calls\/rules/ },
        { name: "intercept", test: /engine\/dist\/intercept/ },
        { name: "resolve", test: /engine\/dist\/(dry-run|resolve)/ },
        { name: "engine", test: /engine\/dist\/index|core\/dist\/store/ },
      ],
    },
  },
  plugins: [
    {
      name: "finish-dist",
      writeBundle() {
        chmodSync("dist/hermes-action.js", 0o755);
        writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
        copyFileSync(resolve("@hermes-action/config/config.schema.json"), "dist/config.schema.json");
        // These libraries read their templates from beside their own file.
        for (const name of ["config", "host", "installers", "runtime/plugin"])
          cpSync(join(resolve(`@hermes-action/${name}`), "../templates"), "dist/templates", { recursive: true });
      },
    },
  ],
});
