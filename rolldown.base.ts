// What the CLI's bundle and the bundle of core's programs have in common.
import { cpSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

interface Bundle {
  /** The directory to write. */
  dir: string;
  /** Finds a package as the one that is being built does. */
  resolve(name: string): string;
  /** These libraries read their templates from beside their own file. */
  withTemplates: string[];
}

export function bundleOptions({ dir, resolve, withTemplates }: Bundle) {
  return {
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
    // CommonJS starts faster than ES modules, and a program loads only the chunks that it needs.
    output: {
      dir,
      format: "cjs",
      dynamicImportInCjs: false,
      minify: true,
      // V8 reads and keeps a file that is all ASCII at one byte for each character.
      charset: "ascii",
      comments: { annotation: false, jsdoc: false },
      chunkFileNames: "[name]-[hash].js",
    },
    plugins: [
      {
        name: "copy-templates",
        writeBundle(): void {
          writeFileSync(join(dir, "package.json"), '{ "type": "commonjs" }\n');
          for (const name of withTemplates)
            cpSync(join(resolve(`@hermes-action/${name}`), "../templates"), join(dir, "templates"), {
              recursive: true,
            });
        },
      },
    ],
  } as const;
}
