// A folder of notes, and what may be read in it: no hidden file, no credential, and nothing that a link leads out to.
import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, posix, relative } from "node:path";
import { BridgeError, decodeText, isInside, messageOf, readWholeFile, unlessFaulty } from "@hermes-action/base";
import { isWithin } from "../confine.js";
import { holdsPrivateKey, isCredentialPath } from "../credentials.js";
import { isHidden, linkKey, nameKey, spelledOnDisk } from "./paths.js";

const MAX_ENTRIES = 200_000;
const MAX_NOTE_BYTES = 2_000_000;
const MAX_LINK = 1000;
/** Below the time for which Hermes waits for a tool. A sync client may have to fetch each file first. */
const SCAN_MS = 20_000;

export const isTextName = (name: string): boolean => /\.(md|markdown|txt|csv|tsv|canvas|base)$/i.test(name);

/** A `fault` completes a sentence that begins with the link. */
export type Located = { path: string } | { fault: string; isMissing?: true };

export interface VaultOptions {
  /** Files and folders that hold secrets, should they lie in the vault. */
  secretPaths?: readonly string[];
  /** Of text that is not UTF-8. */
  encoding?: string;
}

/** What a pass over the notes had to leave out. */
export interface Skipped {
  count: number;
  examples: string[];
}

export interface NoteFile {
  path: string;
  modifiedMs: number;
}

/** It lists the files once, so each request gets its own. */
export class Vault {
  readonly root: string;
  readonly #secretPaths: readonly string[];
  readonly #encoding?: string;
  readonly #unlisted: { path: string; reason: string }[] = [];
  #files?: Map<string, string[]>;

  constructor(folder: string, { secretPaths = [], encoding }: VaultOptions = {}) {
    if (!existsSync(folder) || !statSync(folder).isDirectory())
      throw new BridgeError(
        "invalid_context",
        `The vault ${folder} is not there.`,
        "Check vault.path in config.yaml, and that its drive is mounted.",
      );
    this.root = realpathSync(folder);
    this.#encoding = encoding;
    // A vault may itself lie in Hermes' home.
    this.#secretPaths = secretPaths
      .flatMap((path) => (existsSync(path) ? realpathSync(path) : []))
      .filter((path) => isInside(this.root, path));
  }

  /** From the top of the vault. */
  nameOf(path: string): string {
    return nameKey(relative(this.root, path));
  }

  /**
   * The file that a path or a wiki link means, whose heading and alias are dropped. `from` is the note that holds the
   * link. Without it, a path counts from the top of the vault and cannot go up.
   */
  locate(link: string, from?: string): Located {
    const inner = link.trim().replace(/^!?\[\[(.*)\]\]$/s, "$1");
    if (inner.length > MAX_LINK || inner.split("/").some((part) => Buffer.byteLength(part) > 3 * 255))
      return { fault: "is too long for a note's name" };
    const folder = from === undefined ? undefined : relative(this.root, dirname(from));
    const rooted = folder === undefined ? inner : fromTop(inner, folder);
    if (/^~?\/|(^|\/)\.\.(\/|$)|\0/.test(rooted)) return { fault: "is not inside the vault" };
    if (/(^|\/)\.[^/]/.test(rooted)) return { fault: "is hidden" };
    const stems = [rooted, rooted.replace(/[#|].*/s, "").trim()].filter(Boolean);
    const names = [...new Set(stems.flatMap((name) => [`${name}.md`, name]))];
    const beside = folder && rooted === inner ? names.map((name) => `${folder}/${name}`) : [];
    // A name may be too long for this disk, or meet a loop of links or a folder that cannot be listed.
    const stated = [...names, ...beside].flatMap((name) => unlessFaulty(() => spelledOnDisk(this.root, name)) ?? []);
    if (stated.some((path) => !isWithin([this.root], path))) return { fault: "leads out of the vault" };
    const existing = stated.filter((path) => existsSync(path));
    const file = existing.find((path) => statSync(path).isFile());
    const [path, another] = file ? [file] : this.#endingIn(names);
    if (!path && existing.length > 0) return { fault: "is not a file" };
    if (!path) return { fault: "is not in the vault", isMissing: true };
    if (another) return { fault: `could be ${this.nameOf(path)} or ${this.nameOf(another)}` };
    if (isHidden(this.root, path)) return { fault: "is hidden, or not inside the vault" };
    return this.#isSecret(realpathSync(path)) ? { fault: "looks like a credential" } : { path };
  }

  /** With LF for its line endings. A `fault` completes a sentence that begins with its name. */
  read(path: string): { text: string } | { fault: string } {
    const credential = { fault: "looks like a credential" };
    if (!existsSync(path)) return { fault: "is not in the vault" };
    const real = realpathSync(path);
    if (isHidden(this.root, real)) return { fault: "is hidden, or not inside the vault" };
    if ([path, real].some(isCredentialPath) || this.#isSecret(real)) return credential;
    if (!isTextName(real)) return { fault: `is no note, but a ${extname(real) || "nameless"} file` };
    const file = readWholeFile(real, MAX_NOTE_BYTES);
    if (!file.ok) return { fault: `cannot be read: ${file.reason}` };
    const usual = decodeText(file.bytes);
    const decoded = usual.ok || !this.#encoding ? usual : decodeText(file.bytes, this.#encoding);
    if (!decoded.ok) return { fault: `cannot be read: ${decoded.reason}` };
    return holdsPrivateKey(decoded.text) ? credential : { text: decoded.text.replace(/\r\n?/g, "\n") };
  }

  /** The text files, the latest change first. */
  notes(): NoteFile[] {
    const paths = [...this.#byName().values()].flat().filter(isTextName);
    const dated = paths.flatMap((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats ? { path, modifiedMs: stats.mtimeMs } : [];
    });
    return dated.sort((one, other) => other.modifiedMs - one.modifiedMs || (one.path < other.path ? -1 : 1));
  }

  /** Shows `visit` each note that can be read, for as long as there is time. */
  scan(notes: readonly NoteFile[], visit: (note: NoteFile, text: string) => void): Skipped | undefined {
    const deadline = performance.now() + SCAN_MS;
    const faults = this.#unlisted.map(({ path, reason }) => `${this.nameOf(path)}/ cannot be listed: ${reason}`);
    for (const note of notes) {
      const reading = performance.now() < deadline ? this.read(note.path) : { fault: "was not reached in time" };
      if ("text" in reading) visit(note, reading.text);
      else faults.push(`${this.nameOf(note.path)} ${reading.fault}`);
    }
    return faults.length > 0 ? { count: faults.length, examples: faults.slice(0, 3) } : undefined;
  }

  #isSecret(real: string): boolean {
    return this.#secretPaths.some((secret) => isInside(secret, real));
  }

  /** Obsidian goes by the end of the path, in any letter case. */
  #endingIn(names: readonly string[]): string[] {
    const found = names.flatMap((name) => {
      const namesakes = this.#byName().get(linkKey(basename(name))) ?? [];
      return namesakes.filter((path) => linkKey(path.slice(this.root.length)).endsWith(`/${linkKey(name)}`));
    });
    return [...new Set(found)];
  }

  #entriesOf(directory: string): Dirent[] {
    try {
      return readdirSync(directory, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
    } catch (error) {
      this.#unlisted.push({ path: directory, reason: messageOf(error).replace(directory, "it") });
      return [];
    }
  }

  /** A linked folder is not entered: it is in the vault already, or must not be read. */
  #byName(): Map<string, string[]> {
    if (this.#files) return this.#files;
    const files = new Map<string, string[]>();
    const directories = [this.root];
    let seen = 0;
    for (const directory of directories) {
      for (const entry of this.#entriesOf(directory)) {
        if (++seen > MAX_ENTRIES) {
          const message = `The vault has more than ${MAX_ENTRIES} files, too many to search.`;
          throw new BridgeError("invalid_context", message, "Give the note's whole path.");
        }
        const [path, key] = [join(directory, entry.name), linkKey(entry.name)];
        if (this.#isSecret(path)) continue;
        if (entry.isDirectory()) directories.push(path);
        else if (entry.isFile() || (existsSync(path) && statSync(path).isFile()))
          files.set(key, (files.get(key) ?? []).concat(path));
      }
    }
    this.#files = files;
    return files;
  }
}

/** In a note, a link may start at its own folder or, with a slash, at the top of the vault. */
function fromTop(link: string, folder: string): string {
  return /^\.\.?\//.test(link) ? posix.join(folder, link) : link.replace(/^\//, "");
}
