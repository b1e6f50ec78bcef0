import { mkdirSync, statSync } from "node:fs";
import Module from "node:module";
import { isAbsolute, join } from "node:path";

/** Node has this function from 22.8 on. */
const node = Module as { enableCompileCache?(directory: string): unknown };

/**
 * Lets Node keep compiled code between commands. Node runs what it finds there, so the directory must be the user's
 * alone; its default lies in the temporary directory, which all users share.
 */
export function enableCompileCache({ HOME = "", XDG_CACHE_HOME = "" }: NodeJS.ProcessEnv): void {
  const directory = join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(HOME, ".cache"), "hermes-action");
  if (!node.enableCompileCache || !isAbsolute(directory)) return;
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(directory);
    if (uid === process.getuid?.() && (mode & 0o077) === 0) node.enableCompileCache(directory);
  } catch {
    // Every command works without the cache.
  }
}
