import { statSync } from "node:fs";
import { systemCode } from "@hermes-action/base";

const GRAIN_MS = 50;

/** Differs whenever one of the files has been written, replaced, removed or given other permissions. */
export function stampOf(...paths: string[]): string {
  const stamp = (path: string): unknown[] => {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      // File times are coarse, so a file that was written a moment ago may be written again under the same time.
      const isFresh = stats && Math.abs(Date.now() - stats.ctimeMs) < GRAIN_MS;
      return [path, stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs, isFresh && performance.now()];
    } catch (error) {
      return [path, systemCode(error)];
    }
  };
  return paths.map(stamp).join("\n");
}

/** Keeps what was read from files until they change, so that checking again and again costs next to nothing. */
export class FileCache {
  readonly #kept = new Map<string, { stamp: string; value: unknown }>();

  of<T>(key: string, paths: readonly string[], read: () => T): T {
    const stamp = stampOf(...paths);
    const kept = this.#kept.get(key);
    if (kept?.stamp === stamp) return kept.value as T;
    const value = read();
    this.#kept.set(key, { stamp, value });
    return value;
  }
}
