import { dataOf, parseBoundedYaml } from "./bounded-yaml.js";

/** Reads another program's YAML as PyYAML would. Undefined if it is not valid, or beyond the limits. */
export function parseForeignYaml(text: string): unknown {
  try {
    const document = parseBoundedYaml(text, { version: "1.1" });
    return document.errors.length > 0 ? undefined : dataOf(document);
  } catch {
    return undefined;
  }
}
