import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { BridgeError, DAY_MS, importedPath, readStored, storePath, writeStored } from "@hermes-action/base";
import { NoteRecord, type Store } from "@hermes-action/jobs";
import * as v from "valibot";
import type { InboxFile } from "./folder.js";

/** A sync client may take a file away and bring it back, so a note that has gone is remembered. */
const REMEMBERED_MS = 30 * DAY_MS;

/** A name that was missing for longer has been deleted, and what has it next is another note. */
const REWRITE_MS = 60_000;

export type Entry = NoteRecord;

/**
 * inbox.json held the notes in version 1. Now it only says how far the store has come, so that a lost store is
 * noticed. An earlier release refuses version 2, and so cannot take the notes again either.
 */
const marker = v.variant("version", [
  v.object({ version: v.literal(1), notes: v.array(NoteRecord) }),
  v.object({ version: v.literal(2), revision: v.number() }),
]);

const NONE_TAKEN = "No note is taken, since any might run twice.";

export const markerPath = (stateDirectory: string): string => join(stateDirectory, "inbox.json");

export const versionOf = (name: string, hash = ""): string => `${name}/${hash}`;

/** Whether its text would be a new request now. */
export const isVoid = ({ mayRepeat, goneAt }: Entry): boolean => mayRepeat === true && goneAt !== undefined;

/** Which notes have been taken. The notes themselves are never changed, so this is all that says so. */
export class TakenNotes {
  entries: Entry[];
  readonly clock: Store["clock"];
  readonly #store: Store;
  readonly #path: string;
  readonly #changed = new Set<Entry>();
  readonly #forgotten: Entry[] = [];
  #marked = 0;

  constructor(store: Store) {
    this.clock = store.clock;
    this.#store = store;
    this.#path = markerPath(store.directory);
    const found = readStored(this.#path, marker, `${NONE_TAKEN} Restore it, or empty the inbox and delete it.`, 2);
    if (found?.version === 2) this.#marked = found.revision;
    if (store.notes.revision() < this.#marked)
      throw new BridgeError(
        "store_corrupt",
        `${storePath(store.directory)} is new, or older than the last note that was taken.`,
        `${NONE_TAKEN} Put the latest store back, or empty the inbox and delete ${this.#path}.`,
      );
    this.entries = store.notes.all();
    if (found?.version === 1) this.#import(found.notes);
  }

  add(added: Entry): void {
    this.entries.push(added);
    this.#changed.add(added);
  }

  change(known: Entry, fields: Partial<Entry>): void {
    this.#changed.add(Object.assign(known, fields));
  }

  /** A note whose reply says that it was not run stays refused until it is changed, even if this release would take it. */
  asRecorded(files: readonly InboxFile[]): InboxFile[] {
    const refusals = new Map(this.entries.map(({ name, hash, refusal }) => [versionOf(name, hash), refusal]));
    return files.map((file) => {
      const hash = file.note && "textHash" in file.note ? file.note.textHash : undefined;
      const fault = hash && refusals.get(versionOf(file.name, hash));
      return hash && fault ? { ...file, note: { hash, fault } } : file;
    });
  }

  /** Notes which versions have left the inbox or come back. A file that is changing may be any of its versions. */
  compareWith(files: readonly InboxFile[], settleMs: number): void {
    const [now, certain] = [this.clock.now(), this.clock.certain()];
    const present = new Set(files.map(({ name, note }) => versionOf(name, note?.hash)));
    const names = new Set(files.map(({ name }) => name));
    for (const known of this.entries.filter((one) => !isVoid(one))) {
      const { name, hash, goneAt, replaced } = known;
      if (present.has(versionOf(name, hash))) {
        if (goneAt !== undefined) this.change(known, { goneAt: undefined, replaced: undefined });
      } else if (!present.has(versionOf(name))) {
        if (goneAt === undefined) this.change(known, { goneAt: now });
        if (!replaced && names.has(name) && now - (goneAt ?? now) < REWRITE_MS + settleMs)
          this.change(known, { replaced: true });
      }
    }
    const isRecent = ({ goneAt = now }: Entry): boolean => certain - goneAt < REMEMBERED_MS;
    // A note that was renamed is still there, and the entry of its first name says that it has been run.
    const asked = new Set(this.entries.filter(isRecent).map(({ hash }) => hash));
    const isKept = (one: Entry): boolean => isRecent(one) || (one.work !== undefined && asked.has(one.hash));
    this.#forgotten.push(...this.entries.filter((one) => !isKept(one)));
    this.entries = this.entries.filter(isKept);
  }

  save(): void {
    const { notes } = this.#store;
    if (this.#changed.size > 0 || this.#forgotten.length > 0)
      this.#store.atomically(() => {
        for (const entry of this.#changed) notes.put(entry);
        for (const { id } of this.#forgotten) notes.remove(id);
        notes.nextRevision();
      });
    this.#changed.clear();
    this.#forgotten.length = 0;
    const revision = notes.revision();
    if (revision !== this.#marked) writeStored(this.#path, { version: 2, revision });
    this.#marked = revision;
  }

  /** The file is replaced last, so after a crash this is done again, and adds nothing twice. */
  #import(notes: readonly Entry[]): void {
    const known = new Set(this.entries.map(({ id }) => id));
    for (const entry of notes) if (!known.has(entry.id)) this.add(entry);
    copyFileSync(this.#path, importedPath(this.#path));
    this.#marked = -1;
    this.save();
  }
}
