import { type Dirent, readdir, readdirSync, rmdirSync } from "node:fs";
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

const PATIENCE_MS = 5000;
/** One for each directory, since each keeps a thread for as long as it hangs. */
const listings = new Map<string, Promise<boolean>>();

/**
 * Whether listing a directory ends soon, even if in an error. Where it does not, a synchronous call would stop the
 * whole process: a mount hangs, or macOS waits for someone at its screen to allow the access.
 */
export function isResponsive(directory: string): Promise<boolean> {
  const listing =
    listings.get(directory) ??
    new Promise<boolean>((resolve) => {
      const timer = setTimeout(resolve, PATIENCE_MS, false);
      readdir(directory, () => {
        clearTimeout(timer);
        listings.delete(directory);
        resolve(true);
      });
    });
  listings.set(directory, listing);
  return listing;
}
