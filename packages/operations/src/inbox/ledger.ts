import { join } from "node:path";
import * as v from "valibot";
import { readStored, writeStored } from "../stored.js";
import type { Sighting } from "./folder.js";

/** A sync client may take a file away and bring it back, so a note that has gone is remembered. */
const REMEMBERED_MS = 30 * 86_400_000;

/** A name that was missing for longer has been deleted, and what has it next is another note. */
const REWRITE_MS = 60_000;

const entry = v.object({
  /** Noted before the work is submitted. It is the idempotency key, so a crash between the two repeats nothing. */
  id: v.string(),
  name: v.string(),
  hash: v.string(),
  takenAt: v.number(),
  /** Since when the inbox has not held this text under this name. */
  goneAt: v.optional(v.number()),
  /** It has gone because its note was edited. */
  replaced: v.optional(v.boolean()),
  /** It came to nothing, but might not next time, so it is taken anew if it goes and comes back. */
  mayRepeat: v.optional(v.boolean()),
  work: v.optional(v.object({ kind: v.picklist(["job", "run"]), id: v.string() })),
  /** Why it will not be run. */
  refusal: v.optional(v.string()),
  /** Keys of its front matter that mean nothing to us. */
  ignored: v.optional(v.array(v.string())),
  /** The file in the outbox, and what we last wrote into it. */
  reply: v.optional(v.object({ name: v.string(), hash: v.string() })),
  /** Its last reply has been written. */
  done: v.optional(v.boolean()),
});

/** One version of one note. It holds neither the request nor the answer. */
export type Entry = v.InferOutput<typeof entry>;

const IF_DAMAGED = "No note is taken, since any might run twice. Restore it, or empty the inbox and delete it.";

export const ledgerPath = (stateDirectory: string): string => join(stateDirectory, "inbox.json");

export const versionOf = (name: string, hash = ""): string => `${name}/${hash}`;

/** Whether its text would be a new request now. */
export const isVoid = ({ mayRepeat, goneAt }: Entry): boolean => mayRepeat === true && goneAt !== undefined;

/** Which notes have been taken. The notes themselves are never changed, so this is all that says so. */
export class Ledger {
  entries: Entry[];
  readonly #path: string;
  #dirty = false;

  constructor(stateDirectory: string) {
    this.#path = ledgerPath(stateDirectory);
    this.entries = readStored(this.#path, v.object({ notes: v.array(entry) }), IF_DAMAGED)?.notes ?? [];
  }

  add(added: Entry): void {
    this.entries.push(added);
    this.#dirty = true;
  }

  change(known: Entry, fields: Partial<Entry>): void {
    Object.assign(known, fields);
    this.#dirty = true;
  }

  /** Notes which versions have left the inbox or come back. A file that is changing may be any of its versions. */
  compareWith(sightings: readonly Sighting[], now: number, settleMs: number): void {
    const present = new Set(sightings.map(({ name, note }) => versionOf(name, note?.hash)));
    const names = new Set(sightings.map(({ name }) => name));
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
    const isRecent = ({ goneAt = now }: Entry): boolean => now - goneAt < REMEMBERED_MS;
    // A note that was renamed is still there, and the entry of its first name says that it has been run.
    const asked = new Set(this.entries.filter(isRecent).map(({ hash }) => hash));
    const kept = this.entries.filter((one) => isRecent(one) || (one.work && asked.has(one.hash)));
    this.#dirty ||= kept.length < this.entries.length;
    this.entries = kept;
  }

  save(): void {
    if (this.#dirty) writeStored(this.#path, { notes: this.entries });
    this.#dirty = false;
  }
}
