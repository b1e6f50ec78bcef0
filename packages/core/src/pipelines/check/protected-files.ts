import { createHash } from "node:crypto";
import { createReadStream, type Dirent } from "node:fs";
import { readdir, readlink, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { systemCode } from "@hermes-action/base";

/** Which paths, counted from the workdir, a step must leave alone. Case is ignored, as macOS ignores it. */
export class Protection {
  readonly #patterns: RegExp[];
  readonly #named: string[];

  constructor(entries: readonly string[]) {
    const tidy = (entry: string): string => posix.normalize(entry).replace(/\/$/, "").normalize("NFC");
    const isPath = (entry: string): boolean => /\/./.test(entry);
    this.#named = entries.filter(isPath).map((entry) => tidy(entry).toLowerCase());
    this.#patterns = entries.map((entry) => {
      const body = tidy(entry)
        .replace(/[\\^$.+()[\]{}|]/g, "\\$&")
        .replace(/\*\*\/|\*+|\?/g, (wildcard) => (wildcard === "**/" ? "(.*/)?" : wildcard === "?" ? "[^/]" : "[^/]*"));
      return tidy(entry) === "." ? /^/ : new RegExp(`${isPath(entry) ? "^" : "(^|/)"}${body}(/|$)`, "is");
    });
  }

  covers(path: string): boolean {
    return this.#patterns.some((pattern) => pattern.test(path.normalize("NFC")));
  }

  /** Tools fill these folders with files of their own, such as a package.json in .next. Naming one includes it. */
  looksInto(folder: string): boolean {
    const name = posix.basename(folder);
    const isNamed = this.#named.some((path) => path.startsWith(`${folder.normalize("NFC").toLowerCase()}/`));
    return isNamed || (name !== ".git" && this.covers(folder)) || !(name.startsWith(".") || name === "node_modules");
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
    }
  };
  await visit("");
  return found;
}
