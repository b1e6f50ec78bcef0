import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ancestors, BridgeError, isInside } from "@hermes-action/base";
import { entryNamed, nameKey } from "./names.js";

const MAX_ENTRIES = 200_000;

/** A path inside the vault, which is given without links, each part as the disk spells it. It throws if a link leads out. */
export function pathIn(vault: string, inner: string): string {
  const path = inner
    .split("/")
    .reduce((directory, part) => join(directory, entryNamed(directory, part) ?? part), vault);
  const existing = [...ancestors(path)].find((candidate) => existsSync(candidate)) ?? path;
  if (isInside(vault, realpathSync(existing))) return path;
  throw new BridgeError("invalid_context", `"${inner}" leads out of the vault.`, "Only what is inside it can be used.");
}

/** `.obsidian` holds the keys of plugins, and `.trash` what was meant to be gone. What lies outside counts as well. */
export function isHidden(vault: string, path: string): boolean {
  return relative(vault, realpathSync(path))
    .split(sep)
    .some((part) => part.startsWith("."));
}

/** The files that a wiki link may mean, in any folder: Obsidian goes by the end of the path, in any letter case. */
export function filesLinkedAs(vault: string, names: readonly string[]): string[] {
  const endings = names.map((name) => `${sep}${nameKey(name).toLowerCase()}`);
  const found: string[] = [];
  const directories = [vault];
  let seen = 0;
  for (const directory of directories) {
    for (const entry of readdirSync(directory, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."))) {
      if (++seen > MAX_ENTRIES)
        throw new BridgeError("invalid_context", "The vault is too large to search.", "Give the note's whole path.");
      const path = join(directory, entry.name);
      const inner = nameKey(path.slice(vault.length)).toLowerCase();
      if (entry.isDirectory()) directories.push(path);
      else if (endings.some((ending) => inner.endsWith(ending)) && existsSync(path)) found.push(path);
    }
  }
  return found;
}
