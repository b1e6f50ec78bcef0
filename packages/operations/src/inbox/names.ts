import { readdirSync, statSync } from "node:fs";

// What Dropbox, Obsidian Sync, Nextcloud, Syncthing and Google Drive call the loser of a conflict.
// 競合 also means a competitor, so it does not count by itself.
const CONFLICT =
  /conflicted copy|[([](case )?conflict( ?\d[^()]*)?[)\]]|競合コピー|[(（][^(（]*競合(した|する)コピー|\.sync-conflict-|_conf\(\d+\)|_conflict-\d/i;
// Google Drive numbers a second file of the same name. iCloud and people use a bare number.
const NUMBERED = / ?\(\d+\)$/;
const COPIED = /( \d+| ?\(\d+\)|( -)? copy( \d+)?| ?(の|- )コピー( ?\d+)?)$/i;

/** One name for both Unicode forms, since macOS and sync services turn one into the other. */
export const nameKey = (name: string): string => name.normalize("NFC");

export const stemOf = (name: string): string => name.replace(/\.md$/i, "");

/** Hidden files are the editor's or the sync client's, among them downloads in progress. */
export const isNoteName = (name: string): boolean => /\.md$/i.test(name) && !/^(\.|~\$)/.test(name);

export const isConflictName = (name: string): boolean => CONFLICT.test(name);

/** Whether `name` is what a sync client would call a second `original`. */
export function isNumberedAfter(name: string, original: string): boolean {
  return NUMBERED.test(stemOf(name)) && stemOf(name).replace(NUMBERED, "") === stemOf(original);
}

/** Whether either may be a copy of the other, or both of a third. */
export function areAlike(one: string, other: string): boolean {
  const family = (name: string): string => stemOf(name).replace(COPIED, "").toLowerCase();
  return family(one) === family(other);
}

/** A directory's entry as the disk spells it, in either Unicode form. */
export function entryNamed(directory: string, name: string): string | undefined {
  const entries = statSync(directory, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(directory) : [];
  return entries.includes(name) ? name : entries.find((entry) => nameKey(entry) === nameKey(name));
}
