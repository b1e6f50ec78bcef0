import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GENERATED } from "./distribution.mjs";
import { REFERENCE_FOLDER, referencePages } from "./reference/index.mjs";

const root = join(import.meta.dirname, "..");
const files = { ...GENERATED, ...(await referencePages()) };

rmSync(join(root, REFERENCE_FOLDER), { recursive: true, force: true });
for (const [name, content] of Object.entries(files)) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
