import { isRecord, parseJson, type Usage } from "@hermes-action/base";

export type Fields = Record<string, unknown>;

export function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** An overlong object was cut inside a string. Closing that string, before any half of an escape, keeps its start. */
function closeCutObject(text: string): string {
  const lastEscape = /(\\ud[89ab]..)?\\[^\\]{0,5}$/i.exec(text.slice(-12))?.[0] ?? "";
  let end = text.length - lastEscape.length;
  while (text[end - 1] === "\\") end--;
  return `${text.slice(0, end)}"}`;
}

/** An event may be a tool call that must be seen, so it is read however deep it is. Do not recurse into it. */
export function parseEvent(text: string, cut: boolean): Fields | undefined {
  const value = parseJson(cut ? closeCutObject(text) : text);
  return isRecord(value) ? value : undefined;
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

export function usageOf(input: unknown, output: unknown, total: unknown): Usage | undefined {
  if (!isCount(input) || !isCount(output)) return undefined;
  return { inputTokens: input, outputTokens: output, totalTokens: isCount(total) ? total : input + output };
}
