import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GENERATED } from "./distribution.mjs";

for (const [name, content] of Object.entries(GENERATED)) {
  const path = join(import.meta.dirname, "..", name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
