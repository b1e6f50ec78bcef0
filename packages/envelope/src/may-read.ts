import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { ancestors, filesUnder, isInside, readRegularFile } from "@hermes-action/base";
import picomatch from "picomatch";
import { holdsPrivateKey, isCredentialPath } from "./credentials.js";

const KEY_WITHIN_BYTES = 64 * 1024;
const MAX_SEARCHED_FILES = 20_000;

export interface ReadBounds {
  /** Absent means anywhere. */
  roots?: readonly string[];
  secretPaths: readonly string[];
}

/** After links. One that does not exist goes by its nearest parent. */
function realOf(path: string): string {
  const existing = [...ancestors(path)].find((candidate) => existsSync(candidate)) ?? "/";
  return join(realpathSync.native(existing), path.slice(existing.length));
}

function startOf(path: string): string {
  const file = readRegularFile(path, KEY_WITHIN_BYTES);
  if (!file.ok) throw new Error(`${path} cannot be read: ${file.reason}`);
  return file.bytes.toString("latin1");
}

/**
 * Why a run that no person has approved may not read a path, if it may not. A directory is judged by every file that
 * a search with `glob` would open: even the number of its matches would tell of a secret.
 */
export function whyUnreadable(path: string, { roots, secretPaths }: ReadBounds, glob?: string): string | undefined {
  const real = realOf(path);
  const secrets = secretPaths.map(realOf);
  const isSecret = (file: string): boolean => isCredentialPath(file) || secrets.some((one) => isInside(one, file));
  if (roots && !roots.some((root) => isInside(realOf(root), real)))
    return "it is outside the directories that this request may read";
  // These hold the environments of processes, and so their tokens.
  if (isCredentialPath(path) || isSecret(real) || /^\/(proc|sys|dev)(\/|$)/.test(real) || real === "/")
    return "it is, or may hold, a credential";
  const stats = statSync(real, { throwIfNoEntry: false });
  if (stats?.isFile()) return holdsPrivateKey(startOf(real)) ? "it holds a private key" : undefined;
  // Hermes would try other spellings of it.
  if (!stats?.isDirectory()) return "it does not exist, or is no ordinary file";

  // Only a plain pattern means the same to every search program.
  const isSearched = glob && /^[\w*.-]+$/.test(glob) ? picomatch(glob, { dot: true, nocase: true }) : () => true;
  // As Hermes' search does, it follows no link, and enters a hidden directory only if the glob names that.
  const isEntered = (name: string): boolean => !name.startsWith(".") || (Boolean(glob) && isSearched(name));
  let count = 0;
  for (const file of filesUnder(real, (entry) => entry.isFile() || (entry.isDirectory() && isEntered(entry.name)))) {
    if (++count > MAX_SEARCHED_FILES)
      return "it holds too many files to tell whether a credential is among them; search a smaller directory";
    if (isSearched(basename(file)) && (isSecret(file) || holdsPrivateKey(startOf(file))))
      return "a credential lies in it; search a smaller directory, or give a file_glob such as *.md";
  }
  return undefined;
}
