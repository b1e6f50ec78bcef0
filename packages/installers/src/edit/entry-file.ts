import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@hermes-action/base";
import { ENTRY_NAME } from "../agents.js";
import type { Entry } from "../server.js";
import { Conflict } from "../step.js";

/** A config file's syntax, as far as our one entry is concerned. Everything else keeps its bytes. */
export interface Format {
  /** The whole file as data. It throws a Conflict if the file is not valid. */
  parse(text: string | undefined): Record<string, unknown>;
  /** The key under which MCP servers stand. */
  section: string;
  /** For a file without the entry. `inserted` is what `remove` needs to undo this exactly. */
  add(text: string | undefined, entry: Entry): { text: string; inserted?: string };
  /** Undefined if the file was made for the entry. */
  remove(text: string, inserted?: string): string | undefined;
}

const EDIT_BY_HAND = "Edit it yourself; `hermes-action install mcp --print` shows the entry.";

export const beyondLimit = (reason: string): Conflict => new Conflict(`It ${reason}. ${EDIT_BY_HAND}`);

interface Parts {
  entry?: unknown;
  /** The file's data without our entry. */
  rest: Record<string, unknown>;
}

export function partsOf(format: Format, text: string | undefined): Parts {
  const { [format.section]: servers, ...others } = format.parse(text);
  const { [ENTRY_NAME]: entry, ...siblings } = isRecord(servers) ? servers : {};
  return { entry, rest: { ...others, [format.section]: siblings } };
}

/** The text with the entry set, or removed. The result is read again, and must differ in nothing else. */
export function withEntry(
  format: Format,
  text: string | undefined,
  entry: Entry | undefined,
  inserted?: string,
): { text?: string; inserted?: string } {
  const before = partsOf(format, text);
  try {
    const without = text === undefined || before.entry === undefined ? text : format.remove(text, inserted);
    const edited = entry ? format.add(without, entry) : { text: without };
    if (isDeepStrictEqual(partsOf(format, edited.text), { entry, rest: before.rest })) return edited;
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
  }
  throw new Conflict(`Its ${format.section} are written in a form that cannot be edited safely. ${EDIT_BY_HAND}`);
}
