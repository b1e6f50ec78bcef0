import { createHash } from "node:crypto";
import { createReadStream, type Dirent } from "node:fs";
import { readdir, readlink, realpath, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { systemCode } from "@hermes-action/base";

const tidy = (entry: string): string => posix.normalize(entry).replace(/\/$/, "").normalize("NFC");
const isPath = (entry: string): boolean => /\/./.test(entry);

function sourceOf(glob: string): string {
  return glob
    .replace(/[\\^$.+()[\]{}|]/g, "\\$&")
    .replace(/\*\*\/|\*+|\?/g, (wildcard) => (wildcard === "**/" ? "(.*/)?" : wildcard === "?" ? "[^/]" : "[^/]*"));
}

/** The folders that a path names on its way. `**` names none in particular. */
function foldersOf(entry: string): string[] {
  const names = tidy(entry).split("/");
  return names.slice(0, -1).flatMap((name, index) => (name === "**" ? [] : names.slice(0, index + 1).join("/")));
}

/** Which paths, counted from the workdir, a step must leave alone. Case is ignored, as macOS ignores it. */
export class Protection {
  readonly #patterns: RegExp[];
  readonly #folders: RegExp[];

  constructor(entries: readonly string[]) {
    this.#folders = entries.flatMap(foldersOf).map((folder) => new RegExp(`^${sourceOf(folder)}$`, "is"));
    this.#patterns = entries.map((entry) =>
      tidy(entry) === "." ? /^/ : new RegExp(`${isPath(entry) ? "^" : "(^|/)"}${sourceOf(tidy(entry))}(/|$)`, "is"),
    );
  }

  covers(path: string): boolean {
    return this.#patterns.some((pattern) => pattern.test(path.normalize("NFC")));
  }

  /** Whether the folder is protected, or lies on a protected path. */
  names(folder: string): boolean {
    const isOnPath = this.#folders.some((pattern) => pattern.test(folder.normalize("NFC")));
    return isOnPath || (posix.basename(folder) !== ".git" && this.covers(folder));
  }

  /** Tools fill these folders with files of their own, such as a package.json in .next. Naming one includes it. */
  looksInto(folder: string): boolean {
    const name = posix.basename(folder);
    return this.names(folder) || !(name.startsWith(".") || name === "node_modules");
  }
}

async function fingerprint(path: string, entry: Dirent): Promise<string> {
  const link = entry.isSymbolicLink() ? await readlink(path) : "";
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) return `${link} no file`;
  const hash = createHash("sha256");
  try {
    await pipeline(createReadStream(path), hash);
    return `${link} ${hash.digest("hex")}`;
  } catch {
    // No write leaves the change time as it was.
    return `${link} unreadable ${stats.ctimeMs}`;
  }
}

/** Each protected file with a fingerprint of its content. Git has no say, so ignored files count too. */
export async function fingerprintFiles(root: string, protection: Protection): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const followed = new Set<string>();
  // Links can form a ring. A folder that is protected as a whole need be seen only once.
  const isNewFolder = async (link: string): Promise<boolean> => {
    if (!(await stat(join(root, link)).catch(() => undefined))?.isDirectory()) return false;
    const key = protection.covers(link) ? await realpath(join(root, link)) : link;
    return !followed.has(key) && Boolean(followed.add(key));
  };
  const visit = async (folder: string): Promise<void> => {
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch((error: unknown) => {
      if (folder === "") throw error;
      // A folder that is closed before and after is the same; one that was closed meanwhile is a change.
      if (systemCode(error) !== "ENOENT") found.set(`${folder}/`, "unreadable");
      return [];
    });
    for (const entry of entries) {
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory() && protection.looksInto(path)) await visit(path);
      else if (protection.covers(path)) found.set(path, await fingerprint(join(root, path), entry));
      if (entry.isSymbolicLink() && protection.names(path) && (await isNewFolder(path))) await visit(path);
    }
  };
  await visit("");
  return found;
}
