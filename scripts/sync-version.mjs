// After `changeset version`: gives the root manifest and the running code the packages' version.
import { readFileSync, writeFileSync } from "node:fs";

const { version } = JSON.parse(readFileSync("packages/core/package.json", "utf8"));
for (const [path, pattern] of [
  ["package.json", /(?<="version": ")[^"]+/],
  ["packages/base/src/version.ts", /(?<=VERSION = ")[^"]+/],
]) {
  writeFileSync(path, readFileSync(path, "utf8").replace(pattern, version));
}
