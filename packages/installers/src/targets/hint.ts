import { realpathSync } from "node:fs";
import { HINT, HINT_END, HINT_START } from "../content.js";
import { appendBlock, removeBlock, replaceBlock } from "../edit/block.js";
import { findBlock } from "../edit/markers.js";
import { readTextFile, saveTextFile } from "../edit/text-file.js";
import { Conflict, type Outcome } from "../step.js";

export function planHint(path: string, isWanted: boolean): Outcome {
  const file = readTextFile(path);
  // A cloned repository could link it to a shell profile, say.
  if (isWanted && file.text !== undefined && !/\.(md|markdown|txt)$|rules$/i.test(realpathSync(path))) {
    throw new Conflict(`It is a link to ${realpathSync(path)}, which is no Markdown file. Remove the link.`);
  }
  const save = (action: Outcome["action"], text: string | undefined): Outcome =>
    text === file.text ? { action: "unchanged" } : { action, apply: (change) => saveTextFile(change, file, text) };
  const block = findBlock(file.text ?? "", HINT_START, HINT_END);
  if (!isWanted) return save("removed", block ? removeBlock(file.text ?? "", block) : file.text);
  if (block) return save("updated", replaceBlock(file.text ?? "", block, HINT));
  return save(file.text === undefined ? "created" : "updated", appendBlock(file.text, HINT));
}
