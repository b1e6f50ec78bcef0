import { chmodSync, copyFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig } from "rolldown";

const { resolve } = createRequire(import.meta.url);

export default defineConfig({
  // The libraries start the other entries by these names, from beside their own file.
  input: {
    "hermes-action": "src/main.ts",
    "guard-main": resolve("@hermes-action/runtime/guard-main"),
    "worker-main": resolve("@hermes-action/core/worker-main"),
  },
  // It loads a native binary.
  external: ["@photostructure/sqlite"],
  platform: "node",
  // jsonc-parser's main file loads its parts in a way that a bundler cannot follow.
  resolve: { mainFields: ["module", "main"] },
  // CommonJS starts faster than ES modules, and commands load only the chunks that they need.
  output: { dir: "dist", format: "cjs", minify: true, cleanDir: true, chunkFileNames: "[name]-[hash].js" },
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
        chmodSync("dist/hermes-action.js", 0o755);
      },
    },
  ],
});
