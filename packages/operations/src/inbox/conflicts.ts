// Tells a sync client's conflict copy from a note of the owner's that has a similar name.
import { hostname } from "node:os";
import { stemOf } from "./note.js";

/** Names that only a sync client gives. 競合 also means a competitor, so it does not count by itself. */
const MARKED = [
  // Dropbox, Obsidian Sync, Nextcloud and ownCloud; pCloud; Seafile; Google Drive for desktop.
  /[([][^()[\]]*(\([^()]*\)[^()]*)?conflict(ed|ing) copy/,
  /[([](conflicted|(sf)?conflict)( ?\d*|[ -][^()[\]]*\d{4}[^()[\]]*)[)\]]/,
  /\((case( clash)?|selective sync|unicode encoding|white ?space) conflicts?( \d+)?\)|\(case clash from /,
  /\([^()]*(\([^()]*\)[^()]*)?競合(した|する|している)?コピー|\((選択型同期|大文字と小文字|unicode ?エンコード|空白)の競合/,
  // Syncthing; earlier Google Drive and ownCloud; Synology Drive; rclone.
  /\.sync-conflict-\d|_conf\(\d+\)|_conflict-(.*-)?\d{8}|-\d{6}-\d{4}_\w*conflict(_\d+)?$|\.conflict\d*$/,
  // OneDrive, with the name that Windows gives a computer.
  /-(desktop|laptop)-(?=[a-z]*\d)[a-z\d]{7,8}(-\d+)?$/,
];

// Google Drive and OneDrive count in parentheses. iCloud counts from 2 without them, as people and Obsidian do.
const IN_PARENTHESES = /^ ?\(\d+\)$/;
const COUNTED = /^(.*) (\d{1,2})$/;
// OneDrive adds the computer's name, which may be anything.
const DEVICE =
  /^-.*(mac ?(book|mini|pro|studio)|imac|(?<![a-z])(mac|pc|mbp|mba)(?![a-z])|desktop|laptop|thinkpad|surface|iphone|ipad|パソコン)/;
// A device of another name, Dropbox in another language, or a file manager's duplicate.
const ADDITION = /^(-.+| ?[([].+[)\]]|( -)? copy( ?\(?\d+\)?)?| ?(の|- )コピー( ?\(?\d+\)?)?)$/;
const COPIED = /( \d+| ?\(\d+\)|( -)? copy( \d+)?| ?(の|- )コピー( ?\d+)?)$/;
const SIMILAR_SHARE = 0.4;

/** A note that is in the inbox, or was. Its text is unknown if it has left, is held back or is faulty. */
export interface Sibling {
  name: string;
  text?: string;
}

const keyOf = (name: string): string => stemOf(name).normalize("NFKC").toLowerCase();

export const isMarkedAsConflict = (name: string): boolean => MARKED.some((mark) => mark.test(keyOf(name)));

/** Whether either may be a copy of the other, or both of a third. */
export function areAlike(one: string, other: string): boolean {
  return keyOf(one).replace(COPIED, "") === keyOf(other).replace(COPIED, "");
}

/** Neighbouring words, or in Japanese neighbouring characters. */
function pairsIn(text: string): Set<string> {
  const folded = text.normalize("NFKC").toLowerCase();
  const words = folded.match(/[\p{sc=Latin}\p{sc=Cyrillic}\d]+|\p{L}/gu) ?? [];
  return new Set(words.length > 2 ? words.slice(1).map((word, index) => `${words[index]} ${word}`) : words);
}

/** Whether one may be an edit of the other. When in doubt, it may. */
function areVersions({ text: one }: Sibling, { text: other }: Sibling): boolean {
  if (one === undefined || other === undefined) return true;
  const [mine, theirs] = [pairsIn(one), pairsIn(other)];
  const shared = [...mine].filter((pair) => theirs.has(pair)).length;
  return shared >= SIMILAR_SHARE * Math.min(mine.size, theirs.size);
}

/** `sure`: the names alone say that it is a copy. `maybe`: it is one if the texts are similar too. */
function copyByName(name: string, original: string, isInSeries: boolean): "sure" | "maybe" | undefined {
  const [key, base] = [keyOf(name), keyOf(original)];
  const [, stem, count] = COUNTED.exec(key) ?? [];
  if (stem === base) return Number(count) < 2 ? undefined : isInSeries ? "maybe" : "sure";
  const addition = key.startsWith(base) ? key.slice(base.length) : "";
  const isThisMachine = addition.replace(/-\d$/, "") === `-${keyOf(hostname()).split(".")[0]}`;
  if (IN_PARENTHESES.test(addition) || DEVICE.test(addition) || isThisMachine) return "sure";
  return ADDITION.test(addition) ? "maybe" : undefined;
}

/** The siblings after which a sync client might have named this note. */
export const namesakesOf = <T extends Sibling>(name: string, siblings: readonly T[]): T[] =>
  siblings.filter((other) => copyByName(name, other.name, false));

/** The sibling of which this note seems to be a conflict copy. */
export function originalOf(note: Sibling, siblings: readonly Sibling[]): Sibling | undefined {
  return namesakesOf(note.name, siblings).find((other) => {
    // Obsidian calls new notes Untitled, Untitled 1, Untitled 2. No sync client makes a number 1.
    const isInSeries = siblings.some(({ name }) => keyOf(name) === `${keyOf(other.name)} 1`);
    return copyByName(note.name, other.name, isInSeries) === "sure" || areVersions(note, other);
  });
}

/** The sibling that seems to be this note's conflict copy, and was synced before it. */
export function earlierCopyOf(note: Sibling, siblings: readonly Sibling[]): Sibling | undefined {
  return siblings.find((other) => copyByName(other.name, note.name, false) && areVersions(note, other));
}
