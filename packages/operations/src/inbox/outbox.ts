import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { clipToBytes, readRegularFile, sha256, writeFileAtomic } from "@hermes-action/base";
import { entryNamed } from "@hermes-action/envelope/vault";
import { markdownText } from "../markdown.js";
import { stemOf } from "./note.js";
import type { Reply } from "./progress.js";
import type { Entry } from "./taken-notes.js";

const MAX_STEM_BYTES = 120;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const OBSIDIANS_KEYS = /^(tags?|alias(es)?|cssclass(es)?|title|date|created|updated|modified)$/;

type Written = NonNullable<Entry["reply"]>;

export function replyText({ name, ignored = [], unsent = [] }: Entry, { status, facts, paragraphs }: Reply): string {
  const stem = stemOf(name);
  const properties = Object.entries({ note: /[[\]|#^]/.test(stem) ? name : `[[${stem}]]`, status, ...facts })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${key === "status" ? value : JSON.stringify(value)}\n`);
  const unknown = ignored.filter((key) => !OBSIDIANS_KEYS.test(key));
  const advice = unknown.includes("profile") ? " To choose who answers, set `preset`." : "";
  const remarks = [
    unsent.length > 0 ? ["> Not sent to Hermes:", ...unsent.map((one) => `> - ${markdownText(one)}`)].join("\n") : "",
    unknown.length > 0 ? `> Ignored in the front matter: ${markdownText(unknown.join(", "))}.${advice}` : "",
  ];
  const body = [...paragraphs, ...remarks].map((paragraph) => paragraph.trimEnd()).filter(Boolean);
  return `---\n${properties.join("")}---\n\n${body.join("\n\n")}\n`;
}

/**
 * Writes over `earlier` if that is still as we left it, else under the next free name, so that nothing which a person
 * has written is lost. The name differs from the note's, or Obsidian's links to that would become ambiguous.
 */
export function writeReply(outbox: string, { name: note }: Entry, text: string, earlier: Written | undefined): Written {
  const hash = sha256(text);
  const stem = clipToBytes(stemOf(note).replace(/[\p{Cc}\\:*?"<>|#^[\]]/gu, "-"), MAX_STEM_BYTES);
  mkdirSync(outbox, { recursive: true });
  for (let count = earlier ? 0 : 1; ; count++) {
    const name = count === 0 && earlier ? earlier.name : `${stem} (answer${count > 1 ? ` ${count}` : ""}).md`;
    const existing = entryNamed(outbox, name);
    const path = join(outbox, existing ?? name);
    const file = readRegularFile(path, MAX_REPLY_BYTES);
    const found = file.ok ? sha256(file.bytes) : undefined;
    // It is there already if we died before we could note it.
    if (found === hash) return { name, hash };
    // A disk that ignores letter case may have the file under a name that the listing does not match.
    if ((existing || file.ok) && (name !== earlier?.name || found !== earlier.hash)) continue;
    writeFileAtomic(path, text);
    return { name, hash };
  }
}
