// The links of a note, as Obsidian shows them. Every pattern here takes linear time.
import { unlessFaulty } from "@hermes-action/base";

export interface Link {
  /** The file, without a heading or an alias. */
  target: string;
  isEmbed: boolean;
  /** Where it begins in the text. */
  offset: number;
}

const FENCE = /^[ \t>]*(?:[-*+] +)?(`{3,}|~{3,})(.*)$/;
// Inline code comes first, so that a link inside it is passed over.
const INLINE =
  /``[^\n]{1,1000}?``|`[^`\n]{1,1000}`|(?<!\\)(?<embed>!?)\[(?:\[(?<wiki>[^[\]\n]{1,1000})\]\]|[^[\]\n]{0,1000}\]\((?:<(?<angled>[^<>\n]{1,1000})>|(?<plain>(?:[^\s()[]|\([^\s()]{0,100}\)){1,1000}))(?: "[^"\n]{0,200}")?\))/g;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** Of the same length, so that offsets hold. */
function withoutCodeAndComments(text: string): string {
  let open: string | undefined;
  const lines = text.split("\n").map((line) => {
    const [, fence = "", rest = ""] = FENCE.exec(line) ?? [];
    const wasOpen = open !== undefined;
    if (open === undefined) open = fence && !rest.includes("`") ? fence : undefined;
    else if (fence.startsWith(open) && rest.trim() === "") open = undefined;
    return wasOpen || open ? blank(line) : line;
  });
  // Obsidian's comments lie between two %%. A last one without a partner hides nothing.
  const parts = lines.join("\n").split("%%");
  return parts.map((part, index) => (index % 2 === 1 && index < parts.length - 1 ? blank(part) : part)).join("%%");
}

function fileOf(address: string): string {
  if (/^([a-z][a-z\d+.-]*:|\/\/|www\.)/i.test(address)) return "";
  const path = address.replace(/#.*/s, "");
  return unlessFaulty(() => decodeURIComponent(path)) ?? path;
}

/** Wiki links and Markdown links to files. Not those to the web, or to a heading of the note itself. */
export function linksIn(text: string): Link[] {
  return [...withoutCodeAndComments(text).matchAll(INLINE)].flatMap(({ groups = {}, index }) => {
    const { embed, wiki, angled, plain } = groups;
    // In a table, the bar before an alias is escaped.
    const target = (wiki?.replace(/(#|\\?\|).*/s, "") ?? fileOf(angled ?? plain ?? "")).trim();
    return target ? { target, isEmbed: embed === "!", offset: index } : [];
  });
}
