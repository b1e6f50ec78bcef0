import { randomUUID } from "node:crypto";
import type { Client } from "@hermes-action/core/internal";
import type { InboxFile } from "./folder.js";
import { areAlike, isConflictName, isNumberedAfter } from "./names.js";
import type { Note } from "./note.js";
import { type Entry, isVoid, type TakenNotes, versionOf } from "./taken-notes.js";

/** A note that goes while another with its text comes has been renamed. */
const RENAME_MS = 3_600_000;

function refusalOf(name: string, note: Note, entries: readonly Entry[], now: number): string | undefined {
  const accepted = entries.filter(({ refusal }) => refusal === undefined);
  const same = entries.filter((other) => other.hash === note.hash && !isVoid(other));
  // One that went before it could start never will, so this one takes its place.
  const twin = same.find(({ refusal, goneAt, work }) => refusal === undefined && (goneAt === undefined || work));
  const isCopied = same.some(
    ({ name: other, goneAt }) => areAlike(name, other) || (goneAt !== undefined && now - goneAt < RENAME_MS),
  );
  if (twin && isCopied)
    return `it asks the same as "${twin.name}", which has been taken. To run it again, change a word.`;
  if (isConflictName(name) || accepted.some((other) => isNumberedAfter(name, other.name)))
    return "its name is that of a sync client's conflict copy. To run it, give it a name of its own.";
  return "fault" in note ? note.fault.replace(/(?<![.?])$/, ".") : undefined;
}

/** Records each version of a note that has not been seen before, as work to start or as refused. */
export async function take(taken: TakenNotes, client: Client, files: readonly InboxFile[]): Promise<void> {
  const known = new Set(taken.entries.flatMap((entry) => (isVoid(entry) ? [] : versionOf(entry.name, entry.hash))));
  for (const { name, note } of files) {
    if (!note || known.has(versionOf(name, note.hash))) continue;
    known.add(versionOf(name, note.hash));
    const takenAt = Date.now();
    const refusal = refusalOf(name, note, taken.entries, takenAt);
    const ignored = "ignored" in note && note.ignored.length > 0 ? note.ignored : undefined;
    taken.add({ id: randomUUID(), name, hash: note.hash, takenAt, refusal, ignored });
    if (refusal) await client.call("requests.recordRefusal", { outcome: "invalid_request" }).catch(() => {});
  }
}
