import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ancestors, messageOf, removeIfEmpty, writeFileAtomic } from "@hermes-action/base";

interface Snapshot {
  /** Where the path led. Writing there keeps a link a link. */
  target: string;
  link?: string;
  file?: { bytes: Buffer; mode: number };
  /** What we last left there. */
  left?: { bytes?: Buffer };
  shared?: Shared;
}

/** For a file that has a part of ours among another program's. */
export interface Shared {
  /** Whether the other's part has changed, for a file that was written in our name by that very program. */
  hasChanged?(): boolean;
  /** The file as it is now, with our part as it was. */
  withoutOurChange(): Buffer;
}

export interface RolledBack {
  /** Another program has changed these meanwhile. That change stays, and ours is taken back. */
  merged: string[];
  /** Each with the reason. */
  unrestored: string[];
}

const bytesAt = (path: string): Buffer | undefined => (existsSync(path) ? readFileSync(path) : undefined);

function isChangedByAnother(path: string, { left, shared }: Snapshot): boolean {
  return (left !== undefined && !isDeepStrictEqual(bytesAt(path), left.bytes)) || shared?.hasChanged?.() === true;
}

/** File changes that can be taken back, including those that an agent's CLI makes to a file that we `protect`. */
export class Transaction {
  readonly signal?: AbortSignal;
  readonly #snapshots = new Map<string, Snapshot>();
  readonly #createdDirectories: string[] = [];

  constructor(signal?: AbortSignal) {
    this.signal = signal;
  }

  protect(path: string): Snapshot {
    const known = this.#snapshots.get(path);
    if (known) return known;
    const exists = existsSync(path);
    const snapshot = {
      target: exists ? realpathSync(path) : path,
      link: lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined,
      file: exists ? { bytes: readFileSync(path), mode: statSync(path).mode & 0o7777 } : undefined,
    };
    this.#snapshots.set(path, snapshot);
    return snapshot;
  }

  share(path: string, shared: Shared): void {
    this.protect(path).shared ??= shared;
  }

  /** Has `work`, which must not wait for anything, change files in our name. */
  change(paths: readonly string[], work: () => void): void {
    for (const path of paths) this.protect(path);
    try {
      work();
    } finally {
      for (const path of paths) this.protect(path).left = { bytes: bytesAt(path) };
    }
  }

  makeDirectory(directory: string, mode?: number): void {
    for (const missing of [...ancestors(directory)].filter((path) => !existsSync(path)).reverse()) {
      mkdirSync(missing, { mode });
      this.#createdDirectories.push(missing);
    }
  }

  /** Those that this transaction made on the way to a path, innermost first. */
  directoriesMadeFor(path: string): string[] {
    return [...ancestors(path)].filter((directory) => this.#createdDirectories.includes(directory));
  }

  /** A file that was there keeps its mode, whatever an agent's CLI has made of it meanwhile. */
  write(path: string, bytes: Buffer, modeIfNew = 0o666): void {
    const snapshot = this.protect(path);
    this.makeDirectory(dirname(path));
    this.change([path], () => put(path, snapshot, bytes, modeIfNew));
  }

  /** For a file of our own: a link at its place is replaced, not followed. */
  replace(path: string, bytes: Buffer): void {
    this.protect(path);
    this.makeDirectory(dirname(path));
    this.change([path], () => writeFileAtomic(path, bytes, 0o666));
  }

  remove(path: string): void {
    this.change([path], () => rmSync(path, { force: true }));
  }

  /** What another program has written meanwhile is never lost. */
  rollBack(): RolledBack {
    const outcome: RolledBack = { merged: [], unrestored: [] };
    for (const [path, snapshot] of [...this.#snapshots].reverse()) {
      try {
        if (isChangedByAnother(path, snapshot)) {
          if (!snapshot.shared || !existsSync(path)) throw new Error("another program has changed it, so it is left");
          const bytes = snapshot.shared.withoutOurChange();
          if (!isDeepStrictEqual(bytesAt(path), bytes)) put(path, snapshot, bytes, statSync(path).mode & 0o7777);
          outcome.merged.push(path);
        } else if (!snapshot.file) rmSync(path, { force: true });
        else if (!isIntact(path, snapshot)) put(path, snapshot, snapshot.file.bytes, snapshot.file.mode);
      } catch (error) {
        outcome.unrestored.push(`${path} (${messageOf(error)})`);
      }
    }
    removeIfEmpty(this.#createdDirectories.toReversed());
    return outcome;
  }
}

function isIntact(path: string, { file, link }: Snapshot): boolean {
  if (!file || !existsSync(path) || lstatSync(path).isSymbolicLink() !== (link !== undefined)) return false;
  return readFileSync(path).equals(file.bytes) && (statSync(path).mode & 0o7777) === file.mode;
}

function put(path: string, { target, link, file }: Snapshot, bytes: Buffer, modeIfNew: number): void {
  mkdirSync(dirname(target), { recursive: true });
  // Renaming over a file would part it from its other hard links.
  if ((statSync(target, { throwIfNoEntry: false })?.nlink ?? 1) > 1) writeFileSync(target, bytes);
  else writeFileAtomic(target, bytes, file?.mode ?? modeIfNew);
  if (file) chmodSync(target, file.mode);
  if (link === undefined || lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  rmSync(path, { force: true });
  symlinkSync(link, path);
}
