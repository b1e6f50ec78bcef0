import { type Dirent, readdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";

export function removeIfEmpty(directories: readonly string[]): void {
  for (const directory of directories) {
    try {
      rmdirSync(directory);
    } catch {
      // Something else is in it, so it stays.
    }
  }
}

/** It follows no link, and enters only the directories that are wanted. */
export function* filesUnder(directory: string, isWanted: (entry: Dirent) => boolean): Generator<string> {
  for (const entry of readdirSync(directory, { withFileTypes: true }).filter(isWanted)) {
    if (entry.isDirectory()) yield* filesUnder(join(directory, entry.name), isWanted);
    else yield join(directory, entry.name);
  }
}
