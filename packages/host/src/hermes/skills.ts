import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { readRegularFile } from "@hermes-action/base";
import { isDirectory } from "./layout.js";

const MAX_DEPTH = 4;

function* skillDirectories(directory: string, depth: number): Generator<string> {
  if (existsSync(join(directory, "SKILL.md"))) yield directory;
  else if (depth < MAX_DEPTH && isDirectory(directory)) {
    for (const name of readdirSync(directory).sort())
      if (!name.startsWith(".")) yield* skillDirectories(join(directory, name), depth + 1);
  }
}

/** A profile's skills, under the name of their directory and the one in their front matter, with their directory. */
export function installedSkills(home: string): Map<string, string> {
  return new Map(
    [...skillDirectories(join(home, "skills"), 0)].flatMap((directory) => {
      const start = readRegularFile(join(directory, "SKILL.md"), 4096);
      const stated = start.ok ? /^name: *["']?([\w.-]+)/m.exec(start.bytes.toString())?.[1] : undefined;
      return [basename(directory), stated ?? basename(directory)].map((name) => [name, directory] as const);
    }),
  );
}
