import { exceededLimit, isRecord, messageOf, TOO_DEEP } from "@hermes-action/base";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { ENTRY_NAME } from "../agents.js";
import type { Entry } from "../server.js";
import { Conflict } from "../step.js";
import { appendBlock, type Range, removeBlock } from "./block.js";
import { beyondLimit, type Format } from "./entry-file.js";

const SECTION = "mcp_servers";
const MAX_BYTES = 1024 * 1024;

function syntaxOf(text: string): ReturnType<typeof parseTOML> {
  if (Buffer.byteLength(text) > MAX_BYTES) throw beyondLimit(`is larger than ${MAX_BYTES} bytes`);
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (error instanceof RangeError) throw error;
    const line = isRecord(error) && error.lineNumber ? ` in line ${error.lineNumber}` : "";
    throw new Conflict(`It is not valid TOML${line}: ${messageOf(error)}. Correct it first.`);
  }
}

function dataOf(text: string): Record<string, unknown> {
  try {
    const data = getStaticTOMLValue(syntaxOf(text));
    const exceeded = exceededLimit(data);
    if (exceeded) throw beyondLimit(exceeded);
    return data;
  } catch (error) {
    throw error instanceof RangeError ? beyondLimit(TOO_DEEP) : error;
  }
}

/** The values are strings, numbers, flags and lists of them, which JSON writes as TOML does. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (isRecord(value)) return `{ ${Object.entries(value).map(assignment).join(", ")} }`;
  return JSON.stringify(value);
}

const keyOf = (key: string): string => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
const assignment = ([key, value]: [string, unknown]): string => `${keyOf(key)} = ${literal(value)}`;

const holdsTables = (value: unknown): value is Record<string, Entry> =>
  isRecord(value) && Object.keys(value).length > 0 && Object.values(value).every(isRecord);

/** Each tool's settings get a table of their own, as Codex writes them and adds to them. */
export function tomlTable(entry: Entry): string {
  const table = (path: string[], fields: [string, unknown][]): string =>
    [`[${[SECTION, ENTRY_NAME, ...path].map(keyOf).join(".")}]`, ...fields.map(assignment)].join("\n");
  const fields = Object.entries(entry);
  const inner = fields.flatMap(([key, value]) =>
    holdsTables(value) ? Object.entries(value).map(([name, one]) => table([key, name], Object.entries(one))) : [],
  );
  const own = fields.filter(([, value]) => !holdsTables(value));
  return [table([], own), ...inner].join("\n\n");
}

function ownTables(text: string): Range[] {
  return syntaxOf(text).body[0].body.flatMap((node) =>
    node.type === "TOMLTable" && node.resolvedKey[0] === SECTION && node.resolvedKey[1] === ENTRY_NAME
      ? [node.range]
      : [],
  );
}

export const toml: Format = {
  section: SECTION,
  parse: (text) => dataOf(text ?? ""),
  add: (text, entry) => ({ text: appendBlock(text, tomlTable(entry)) }),
  remove: (text) =>
    ownTables(text).reduceRight<string | undefined>((rest, range) => rest && removeBlock(rest, range), text),
};
