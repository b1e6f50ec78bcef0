import { realpathSync } from "node:fs";
import { HINT, HINT_END, HINT_START } from "../content.js";
import { appendBlock, removeBlock, replaceBlock } from "../edit/block.js";
import { findBlock } from "../edit/markers.js";
import { openTextFile, saveTextFile } from "../edit/text-file.js";
import { Conflict, type Outcome } from "../step.js";
import type { Transaction } from "../transaction.js";

function withBlock(text: string | undefined, block: string | undefined): string | undefined {
  const range = findBlock(text ?? "", HINT_START, HINT_END);
  if (block === undefined) return range ? removeBlock(text ?? "", range) : text;
  return range ? replaceBlock(text ?? "", range, block) : appendBlock(text, block);
}

/** It reads the file again, since an agent or an editor may have saved it after the plan. */
function apply(path: string, block: string | undefined, transaction: Transaction): void {
  const file = openTextFile(path);
  const range = findBlock(file.text ?? "", HINT_START, HINT_END);
  const earlier = range && file.text?.slice(...range).replaceAll("\r\n", "\n");
  transaction.share(path, {
    withoutOurChange() {
      const { text, encode } = openTextFile(path);
      return encode(withBlock(text, earlier) ?? "");
    },
  });
  saveTextFile(transaction, file, withBlock(file.text, block));
}

export function planHint(path: string, isWanted: boolean): Outcome {
  const file = openTextFile(path);
  // A cloned repository could link it to a shell profile, say.
  if (isWanted && file.text !== undefined && !/\.(md|markdown|txt)$|rules$/i.test(realpathSync(path))) {
    throw new Conflict(`It is a link to ${realpathSync(path)}, which is no Markdown file. Remove the link.`);
  }
  const wanted = isWanted ? HINT : undefined;
  if (withBlock(file.text, wanted) === file.text) return { action: "unchanged" };
  const action = !isWanted ? "removed" : file.text === undefined ? "created" : "updated";
  return { action, apply: (transaction) => apply(path, wanted, transaction) };
}
