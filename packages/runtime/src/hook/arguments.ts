import { randomUUID } from "node:crypto";
import { canonicalJson, isRecord, parseJsonObject } from "@hermes-action/base";

/** A tool call's arguments, with no number rounded. */
export interface ToolArguments {
  /** On one line, with sorted keys. */
  json: string;
  /** Each argument as JSON. */
  entries: ReadonlyMap<string, string>;
  /** Each argument as text: a string as it is, anything else as JSON. */
  values: ReadonlyMap<string, string>;
}

// An escape is matched on its own: a pattern for a whole string overflows on one that has millions of them.
const QUOTE_OR_LONG_NUMBER = /\\.|"|-?\d[\d.eE+-]{15,}/g;

/** JavaScript would round a 64-bit id, and two different calls would look the same. So it travels as marked text. */
function markLongNumbers(json: string, mark: string): string {
  let isInString = false;
  return json.replace(QUOTE_OR_LONG_NUMBER, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' ? token : `"${mark}${token}"`;
  });
}

/** Reads the object that a JSON text is, or has under `key`. Undefined if that is none, or is beyond the limits. */
export function parseArguments(text: string, key?: string): ToolArguments | undefined {
  const mark = randomUUID();
  const whole = parseJsonObject(text) && parseJsonObject(markLongNumbers(text, mark));
  const input = key === undefined ? whole : whole && (whole[key] ?? {});
  if (!isRecord(input)) return undefined;
  const toJson = (value: unknown): string => canonicalJson(value).replace(new RegExp(`"${mark}([^"]*)"`, "g"), "$1");
  const asText = (value: unknown): string =>
    typeof value === "string" && !value.startsWith(mark) ? value : toJson(value);
  const mapped = (convert: typeof toJson): Map<string, string> =>
    new Map(Object.entries(input).map(([name, value]) => [name, convert(value)]));
  return { json: toJson(input), entries: mapped(toJson), values: mapped(asText) };
}

/** As data. A whole number that JavaScript would round comes as text. */
export function argumentsAsData(json: string): Record<string, unknown> {
  const mark = randomUUID();
  return JSON.parse(markLongNumbers(json, mark), (_, value: unknown) => {
    if (typeof value !== "string" || !value.startsWith(mark)) return value;
    const digits = value.slice(mark.length);
    return /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? digits : Number(digits);
  });
}
