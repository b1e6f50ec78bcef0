import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@hermes-action/base";
import { nameKey } from "@hermes-action/envelope/vault";
import { type Held, isNoteName, type Note, readNote } from "./note.js";

/** An empty or unreadable file is most likely still on its way, so it is given this long before it gets a reply. */
const PATIENCE_MS = 10 * 60_000;
/** Sync clients write whole blocks, and few notes end exactly where one does. */
const BLOCK_BYTES = 4096;

export interface InboxFile {
  /** In one Unicode form. */
  name: string;
  /** Absent while the file is changing, or is not meant to be run yet. */
  note?: Note;
  isChanging?: true;
}

interface Known {
  stamp: string;
  /** When it was first seen like this, by a clock that no sync client sets. */
  since: number;
  note?: Note | Held;
}

const faulty = (fault: string): Note => ({ hash: sha256(fault), fault });

const stampFor = (stats: Stats | undefined): string => [stats?.ino, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();

function noteAt(path: string, known: Known, quietMs: number): Note | undefined {
  const note = known.note ?? readNote(path);
  if (!note) return undefined;
  if ("unreadable" in note) return quietMs < PATIENCE_MS ? undefined : faulty(`it cannot be read: ${note.unreadable}`);
  // It may have been written to while we read it.
  if (!known.note && stampFor(lstatSync(path, { throwIfNoEntry: false })) !== known.stamp) return undefined;
  known.note = note;
  if (!("held" in note)) return note;
  return note.held === "empty" && quietMs >= PATIENCE_MS ? faulty("it is empty") : undefined;
}

/** Tells the notes that have come to rest from those that a sync client or an editor is still writing. */
export class Folder {
  /** How long until the last of the changing files will have settled, if it stays as it is. */
  unsettledMs = 0;
  #known = new Map<string, Known>();

  /** Shorter names first, so that an original is seen before its copies. */
  scan(directory: string, settleMs: number): InboxFile[] {
    const previous = this.#known;
    this.#known = new Map();
    this.unsettledMs = 0;
    const inspect = (entry: string): InboxFile[] => {
      const [path, name] = [join(directory, entry), nameKey(entry)];
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats || stats.isDirectory()) return [];
      if (!stats.isFile()) return [{ name, note: faulty("it is a link, or no ordinary file") }];
      const [stamp, before] = [stampFor(stats), previous.get(path)];
      const known = before?.stamp === stamp ? before : { stamp, since: performance.now() };
      this.#known.set(path, known);
      // The change time, since a sync client gives a file the modification time that it had elsewhere.
      const quietMs = Math.max(performance.now() - known.since, Date.now() - stats.ctimeMs);
      this.unsettledMs = Math.max(this.unsettledMs, settleMs - quietMs);
      if (quietMs < settleMs || (stats.size % BLOCK_BYTES === 0 && quietMs < PATIENCE_MS))
        return [{ name, isChanging: true }];
      return [{ name, note: noteAt(path, known, quietMs) }];
    };
    const files = readdirSync(directory).filter(isNoteName).flatMap(inspect);
    return files.sort((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1));
  }
}
