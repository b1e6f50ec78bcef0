import { Conflict } from "../step.js";
import type { Range } from "./block.js";

/** The lines outside fenced code. A fence that is never closed is taken for text, or it would hide our own block. */
function proseLines(text: string): RegExpExecArray[] {
  const lines = [...text.matchAll(/^(?:<!--|```|~~~).*/gm)];
  const closerOf = (line: string): string => /^(`{3,}|~{3,})[ \t]*$/.exec(line)?.[1] ?? "";
  // The longest closing fence of each kind that is still to come, so that an open one needs no search to the end.
  const longest: Record<string, number> = {};
  const closable = lines
    .toReversed()
    .map(([line]) => {
      const opener = /^(`{3,}|~{3,})/.exec(line)?.[1] ?? "";
      const kind = opener.charAt(0);
      const isClosable = opener !== "" && opener.length <= (longest[kind] ?? 0);
      longest[kind] = Math.max(longest[kind] ?? 0, closerOf(line).length);
      return isClosable ? opener : undefined;
    })
    .reverse();
  let fence: string | undefined;
  return lines.filter(([line], index) => {
    if (fence === undefined) {
      fence = closable[index];
      return fence === undefined;
    }
    if (closerOf(line).startsWith(fence)) fence = undefined;
    return false;
  });
}

/** A marker counts on a line of its own, and not as an example in a code block. */
export function findBlock(text: string, startMarker: string, endMarker: string): Range | undefined {
  const lines = proseLines(text);
  const offsets = (marker: string): number[] =>
    lines
      .filter(([line]) => line.startsWith(marker) && /^[ \t]*$/.test(line.slice(marker.length)))
      .map(({ index }) => index);
  const [[start, ...moreStarts], [end, ...moreEnds]] = [offsets(startMarker), offsets(endMarker)];
  if (start === undefined && end === undefined) return undefined;
  if (start !== undefined && end !== undefined && start < end && moreStarts.length + moreEnds.length === 0)
    return [start, end + endMarker.length];
  throw new Conflict(`It must have ${startMarker} and then ${endMarker} once each, or neither. Correct the markers.`);
}
