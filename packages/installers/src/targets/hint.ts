import { realpathSync } from "node:fs";
import { HINT, HINT_END, HINT_START } from "../content.js";
import { appendBlock, type Range, removeBlock, replaceBlock } from "../edit/block.js";
import { readTextFile, saveTextFile } from "../edit/text-file.js";
import { Conflict, type Outcome } from "../step.js";

/** A marker counts on a line of its own, and not as an example in a code block. */
function findBlock(text: string): Range | undefined {
  const blanked = text.replace(/^(`{3,}|~{3,}).*$[\s\S]*?^\1[`~]*[ \t]*$/gm, (fenced) => " ".repeat(fenced.length));
  const offsets = (marker: string): number[] =>
    [...blanked.matchAll(new RegExp(`^${marker}(?=[ \\t]*$)`, "gm"))].map(({ index }) => index);
  const [[start, ...moreStarts], [end, ...moreEnds]] = [offsets(HINT_START), offsets(HINT_END)];
  if (start === undefined && end === undefined) return undefined;
  if (start !== undefined && end !== undefined && start < end && moreStarts.length + moreEnds.length === 0)
    return [start, end + HINT_END.length];
  throw new Conflict(`It must have ${HINT_START} and then ${HINT_END} once each, or neither. Correct the markers.`);
}

export function installHint(path: string): Outcome {
  const file = readTextFile(path);
  // A cloned repository could link it to a shell profile, say.
  if (file.text !== undefined && !/\.(md|markdown|txt)$|rules$/i.test(realpathSync(path))) {
    throw new Conflict(`It is a link to ${realpathSync(path)}, which is no Markdown file. Remove the link.`);
  }
  const block = findBlock(file.text ?? "");
  const text = block ? replaceBlock(file.text ?? "", block, HINT) : appendBlock(file.text, HINT);
  if (text === file.text) return { action: "unchanged" };
  return {
    action: file.text === undefined ? "created" : "updated",
    apply: (transaction) => saveTextFile(transaction, file, text),
  };
}

export function uninstallHint(path: string): Outcome {
  const file = readTextFile(path);
  const block = findBlock(file.text ?? "");
  if (!block) return { action: "unchanged" };
  return {
    action: "removed",
    apply: (transaction) => saveTextFile(transaction, file, removeBlock(file.text ?? "", block)),
  };
}
