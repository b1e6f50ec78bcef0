import { readRegularFile } from "@hermes-action/base";
import { dataOf, parseBoundedYaml } from "./bounded-yaml.js";

const MAX_FILE_BYTES = 1024 * 1024;

/** Reads another program's YAML file as PyYAML would. Undefined if it is unreadable, not valid, or beyond the limits. */
export function readForeignYaml(path: string): unknown {
  const file = readRegularFile(path, MAX_FILE_BYTES);
  // The start of a file may be valid, and say the opposite of its end.
  if (!file.ok || file.size > MAX_FILE_BYTES) return undefined;
  try {
    const document = parseBoundedYaml(file.bytes.toString(), { version: "1.1" });
    return document.errors.length > 0 ? undefined : dataOf(document);
  } catch {
    return undefined;
  }
}
