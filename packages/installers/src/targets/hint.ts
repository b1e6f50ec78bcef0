import { realpathSync } from "node:fs";
import { HINT, HINT_END, HINT_START } from "../content.js";
import { appendBlock, removeBlock, replaceBlock } from "../edit/block.js";
import { findBlock } from "../edit/markers.js";
import { readTextFile, saveTextFile } from "../edit/text-file.js";
import { Conflict, type Outcome } from "../step.js";

export function installHint(path: string): Outcome {
  const file = readTextFile(path);
  // A cloned repository could link it to a shell profile, say.
  if (file.text !== undefined && !/\.(md|markdown|txt)$|rules$/i.test(realpathSync(path))) {
    throw new Conflict(`It is a link to ${realpathSync(path)}, which is no Markdown file. Remove the link.`);
  }
  const block = findBlock(file.text ?? "", HINT_START, HINT_END);
  const text = block ? replaceBlock(file.text ?? "", block, HINT) : appendBlock(file.text, HINT);
  if (text === file.text) return { action: "unchanged" };
  return {
    action: file.text === undefined ? "created" : "updated",
    apply: (transaction) => saveTextFile(transaction, file, text),
  };
}

export function uninstallHint(path: string): Outcome {
  const file = readTextFile(path);
  const block = findBlock(file.text ?? "", HINT_START, HINT_END);
  if (!block) return { action: "unchanged" };
  return {
    action: "removed",
    apply: (transaction) => saveTextFile(transaction, file, removeBlock(file.text ?? "", block)),
  };
}
