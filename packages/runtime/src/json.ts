import { jsonExcess, outlineOf, parseJsonObject, type Usage } from "@hermes-action/base";
import { MAX_ANSWER_BYTES } from "./hermes-cli/transcript.js";
import { LongString } from "./long-string.js";

/** Room for a whole answer and its JSON escapes. */
export const MAX_JSON_BYTES = MAX_ANSWER_BYTES + 4 * 1024 * 1024;

export type Fields = Record<string, unknown>;

export function stringOf(value: unknown): string {
  if (value instanceof LongString) return [...value.pieces()].join("");
  return typeof value === "string" ? value : "";
}

/** An event beyond the limits must still be seen, since it may be a tool call. It loses its lists and objects. */
export function parseEvent(text: string): Fields | undefined {
  return parseJsonObject(text) ?? (jsonExcess(text) && parseJsonObject(outlineOf(text)));
}

/** An overlong object was cut inside a string. Closing that string keeps the fields before it. */
export function parseCutObject(text: string): Fields | undefined {
  const partialEscape = /\\+(u[0-9a-f]{0,4}\\?){0,2}$/i.exec(text.slice(-16))?.[0] ?? "";
  let end = text.length - partialEscape.length;
  while (text[end - 1] === "\\") end--;
  return parseEvent(`${text.slice(0, end)}"}`);
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

export function usageOf(input: unknown, output: unknown, total: unknown): Usage | undefined {
  if (!isCount(input) || !isCount(output)) return undefined;
  return { inputTokens: input, outputTokens: output, totalTokens: isCount(total) ? total : input + output };
}
