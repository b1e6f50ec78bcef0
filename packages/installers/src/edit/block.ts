// Appends a block so that removing it gives back the text exactly, on any machine and with no record: the block ends
// with a line end only if the file did, or if there was no file.
import { lineEndOf } from "./text-file.js";

export type Range = readonly [start: number, end: number];

export function appendBlock(text: string | undefined, block: string): string {
  if (text === undefined) return `${block}\n`;
  const lineEnd = lineEndOf(text);
  const lines = block.replaceAll("\n", lineEnd);
  if (text === "") return lines;
  return text.endsWith("\n") ? text + lineEnd + lines + lineEnd : text + lineEnd + lineEnd + lines;
}

export function replaceBlock(text: string, [start, end]: Range, block: string): string {
  return text.slice(0, start) + block.replaceAll("\n", lineEndOf(text)) + text.slice(end);
}

/** Undefined if the file was made for the block. */
export function removeBlock(text: string, [start, end]: Range): string | undefined {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (before === "" && /^\r?\n$/.test(after)) return undefined;
  // The block's own line end, since the file may end in a lone carriage return.
  if (after === "") return before.replace(new RegExp(`(${lineEndOf(text.slice(start))}){1,2}$`), "");
  return before.replace(/(?<=\n)\r?\n$/, "") + after.replace(/^\r?\n/, "");
}
