import { join } from "node:path";
import { readHermesConfig, valueAt } from "./config-file.js";
import { readText } from "./files.js";

const MEMORIES = [
  { file: "MEMORY.md", key: "memory_char_limit", limit: 2200 },
  { file: "USER.md", key: "user_char_limit", limit: 1375 },
];

/** Each memory file of a profile, with its length and Hermes' limit in characters. */
export function memoriesOf(home: string): { path: string; length: number; limit: number }[] {
  const { value } = readHermesConfig(home);
  return MEMORIES.map(({ file, key, limit }) => {
    const path = join(home, "memories", file);
    const { length } = [...(readText(path) ?? "").trim()];
    return { path, length, limit: Number(valueAt(value, ["memory", key])) || limit };
  });
}
