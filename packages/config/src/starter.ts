import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BridgeError, invalidRequest, messageOf, writeFileAtomic } from "@hermes-action/base";

export function writeStarterConfig(path: string, { force }: { force: boolean }): void {
  const starter = readFileSync(join(import.meta.dirname, "templates", "project-config.yaml"));
  try {
    if (!force && lstatSync(path, { throwIfNoEntry: false })) {
      throw new BridgeError("file_exists", `${path} already exists.`, "Add --force to replace it.");
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic(path, starter, 0o666);
  } catch (error) {
    if (error instanceof BridgeError) throw error;
    throw invalidRequest(`${path} cannot be written: ${messageOf(error)}`, "Choose another --file.");
  }
}
