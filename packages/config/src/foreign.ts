import { parse } from "yaml";

/** Reads another program's YAML as PyYAML would. Undefined if it is not valid. */
export function parseForeignYaml(text: string): unknown {
  try {
    return parse(text, { version: "1.1", uniqueKeys: false, logLevel: "error" });
  } catch {
    return undefined;
  }
}
