import { decodeText, MODES, type Mode, readRegularFile, sha256, suggest } from "@hermes-action/base";
import { splitFrontMatter } from "../front-matter.js";

const MAX_NOTE_BYTES = 256_000;
const MAX_CONTEXT_NOTES = 100;
const KEYS = ["preset", "pipeline", "mode", "context", "ready"];

export interface NoteRequest {
  prompt: string;
  preset?: string;
  pipeline?: string;
  mode?: Mode;
  context: string[];
}

/**
 * `hash` is of what the note asks: the same however the file was saved, and whatever other properties it gains.
 * `textHash` is the one that it would have if it were faulty.
 */
export type Note =
  { hash: string; textHash: string; request: NoteRequest; ignored: string[] } | { hash: string; fault: string };

/** A file that is not meant to be run yet. */
export type Held = { held: "empty" | "not ready" };

const isBlank = (value: unknown): boolean => value == null || (typeof value === "string" && /^(|~|null)$/.test(value));
const isText = (value: unknown): value is string => typeof value === "string";
const isNo = (value: unknown): boolean => isText(value) && /^(false|no|off|0)$/i.test(value);

/** Unquoted, `[[Note]]` is a list in a list to YAML, and a comma in its name parts it. */
function contextNames(value: unknown): unknown[] {
  if (!Array.isArray(value)) return [value];
  return value.flatMap((item) => (Array.isArray(item) && item.every(isText) ? item.join(", ") : contextNames(item)));
}

function requestOf(fields: Map<string, unknown>, body: string): NoteRequest | string {
  const single = ["preset", "pipeline", "mode", "ready"];
  const odd = single.find((key) => fields.has(key) && !isText(fields.get(key)));
  if (odd) return `"${odd}" must be one word`;
  const [preset, pipeline, stated] = single.map((key) =>
    (fields.get(key) as string | undefined)?.trim().normalize("NFC"),
  );
  if (!/^(true|yes|on|1)$/i.test(String(fields.get("ready") ?? true))) return '"ready" must be true or false';
  if (preset && pipeline) return "it names both a preset and a pipeline";
  const mode = MODES.find((name) => name === stated?.toLowerCase());
  if (stated && !mode) return `"${stated}" is not a mode. ${suggest(stated, MODES)}`;
  const context = contextNames(fields.get("context")).filter((name) => !isBlank(name));
  if (!context.every(isText)) return '"context" must be a list of notes';
  if (context.length > MAX_CONTEXT_NOTES) return `it names more than ${MAX_CONTEXT_NOTES} context notes`;
  const prompt = body.trim();
  // Also for a pipeline, since this is just what a file looks like whose end has not arrived.
  if (prompt === "") return "it has no text below its front matter";
  return { prompt, preset, pipeline, mode, context };
}

const hashOf = (text: string): string => sha256(text.normalize("NFC"));

export function parseNote(saved: string): Note | Held {
  // Blank lines above the front matter would otherwise turn its settings into part of the request.
  const text = saved.replace(/\r\n?/g, "\n").trimStart();
  if (/^-{0,2}$/.test(text)) return { held: "empty" };
  const parts = splitFrontMatter(text, "failsafe");
  if ("fault" in parts) return { hash: hashOf(text), fault: parts.fault };
  const entries = Object.entries(parts.fields ?? {}).filter(([, value]) => !isBlank(value));
  const fields = new Map(entries.map(([key, value]) => [key.toLowerCase(), value]));
  // In Obsidian, a checkbox that has never been ticked has no value.
  const isHeld = ([key, value]: [string, unknown]): boolean => /^ready$/i.test(key) && (isBlank(value) || isNo(value));
  if (Object.entries(parts.fields ?? {}).some(isHeld)) return { held: "not ready" };
  const request = requestOf(fields, parts.body);
  if (isText(request)) return { hash: hashOf(text), fault: request };
  // Recorded hashes outlive releases, so what goes into this one must never change.
  const { prompt, preset, pipeline, mode, context } = request;
  const lines = prompt.split("\n").map((line) => line.trimEnd());
  const hash = hashOf(JSON.stringify([lines, preset, pipeline, mode, context]));
  return { hash, textHash: hashOf(text), request, ignored: [...fields.keys()].filter((key) => !KEYS.includes(key)) };
}

/** Undefined if the file has gone. */
export function readNote(path: string): Note | Held | { unreadable: string } | undefined {
  const file = readRegularFile(path, MAX_NOTE_BYTES);
  if (!file.ok) return file.missing ? undefined : { unreadable: file.reason };
  if (file.size > MAX_NOTE_BYTES)
    return { hash: sha256(file.bytes), fault: `it is larger than ${MAX_NOTE_BYTES} bytes` };
  const decoded = decodeText(file.bytes);
  return decoded.ok
    ? parseNote(decoded.text)
    : { hash: sha256(file.bytes), fault: `${decoded.reason}. Save it as UTF-8` };
}
export const stemOf = (name: string): string => name.replace(/\.md$/i, "");

/** Hidden files are the editor's or the sync client's, among them downloads in progress. */
export const isNoteName = (name: string): boolean => /\.md$/i.test(name) && !/^(\.|~\$)/.test(name);
