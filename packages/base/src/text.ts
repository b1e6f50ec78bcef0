import { distance } from "fastest-levenshtein";

/** The candidate that a misspelt name probably stands for. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
  const typed = plain(name).slice(0, 64);
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const isPrefix = typed.length > 2 && plain(candidate).startsWith(typed);
    const edits = Math.min(distance(typed, plain(candidate)), isPrefix ? 2 : Number.POSITIVE_INFINITY);
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

/** "Did you mean …?", or the whole choice when nothing is near. */
export function suggest(name: string, candidates: readonly string[]): string {
  const match = nearest(name, candidates);
  return match ? `Did you mean "${match}"?` : `Use one of: ${candidates.join(", ")}.`;
}

function spellOut(character: string): string {
  return character === "\r" ? "\\r" : `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/**
 * Spells out every character that could hide or reorder text, for someone who must judge it: controls, direction
 * marks and whatever has no width. Line feeds and tabs stay.
 */
export function visible(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, spellOut);
}

/** Like `visible`, for text that must stay on its line. */
export function visibleLine(text: string): string {
  return visible(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** Spells out only what would command a terminal, so that emoji, joined scripts and CRLF still read well. */
export function terminalSafe(text: string): string {
  return text.replace(/(?![\n\t]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, spellOut);
}

/** The largest offset up to `end` that does not split a UTF-8 character. */
export function characterBoundary(bytes: Uint8Array, end: number): number {
  let offset = Math.min(end, bytes.length);
  while (offset > 0 && ((bytes[offset] ?? 0) & 0xc0) === 0x80) offset--;
  return offset;
}

/** The start of a text, at most `limit` bytes of UTF-8. */
export function clipToBytes(text: string, limit: number): string {
  if (Buffer.byteLength(text) <= limit) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, limit)));
  return text.slice(0, read);
}

/** Quotes a word for a POSIX shell, for commands that we print for people to paste. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A shell line as it is, or a program and its arguments as one. */
export function describeCommand(command: string | readonly string[]): string {
  return typeof command === "string" ? command : command.map(shellQuote).join(" ");
}

/** How a job, an approval or a run is named to a person. Every command takes the start of an id. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** As JSON and YAML spell a character: `\u` and four digits for each of its UTF-16 units. */
export const unicodeEscape = (text: string): string =>
  text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
