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

export const EDIT_BY_HAND = "Edit it yourself; `hermes-action install mcp --print` shows the entry.";

export const beyondLimit = (reason: string): Conflict => new Conflict(`It ${reason}. ${EDIT_BY_HAND}`);
