import { visibleLine } from "@hermes-action/base";

/** Text that stays text on one line of Markdown, Obsidian's included: no link, embed, tag, formula or HTML. */
export function markdownText(text: string): string {
  return visibleLine(text)
    .replace(/[\\`*[\]|#$~^]|(?<![a-z\d])_|_(?![a-z\d])|[=%](?=[=%])|:(?=\/\/)/gi, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
}

/** The same for several lines, whose margin keeps them from passing for ours. */
export function markdownQuote(text: string): string {
  const lines = text.trim().split(/\r\n?|\n/);
  return lines.map((line) => `> ${markdownText(line)}`.trimEnd()).join("\n");
}
