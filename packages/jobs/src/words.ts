// Text as words for SQLite's full-text index, which cannot split Japanese by itself.
import { searchForm } from "./title.js";

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}`;
// Compiled when it is used: the tables of these scripts would add to the start of every command.
const RUN = String.raw`((?:(?=[\p{L}\p{M}])[${UNSPACED}])+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`;
let runPattern: RegExp | undefined;
const MAX_WORD = 40;

/** A script without spaces becomes every pair of neighbours, and then its last character. */
function runsOf(text: string): string[][] {
  runPattern ??= new RegExp(RUN, "gu");
  return [...searchForm(text).matchAll(runPattern)].map(([run, unspaced]) => {
    const letters = [...run];
    if (!unspaced) return [letters.slice(0, MAX_WORD).join("")];
    return letters.map((letter, at) => letter + (letters[at + 1] ?? ""));
  });
}

export const wordsOf = (text: string): string => [...new Set(runsOf(text).flat())].join(" ");

/** Matches a text in which every typed word starts some word. It is empty if nothing was typed but punctuation. */
export function queryOf(typed: string): string {
  return runsOf(typed)
    .flatMap((words) => (words.length > 1 ? words.slice(0, -1).map((pair) => `"${pair}"`) : `"${words[0]}"*`))
    .join(" ");
}
