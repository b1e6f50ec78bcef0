import { join } from "node:path";
import { lineAt, readText } from "./files.js";

// As python-dotenv reads a line. A quoted value may span several.
const ASSIGNMENT =
  /^\ufeff?[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:'((?:\\[\s\S]|[^'\\])*)'|"((?:\\[\s\S]|[^"\\])*)"|([^\r\n]*))[^\r\n]*(?:\r?\n|$)/gm;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

export interface Variable {
  value: string;
  line: number;
}

export const envPath = (home: string): string => join(home, ".env");

/** Of two lines with one name, the last counts. */
export function parseEnvFile(text: string): Map<string, Variable> {
  return new Map(
    [...text.matchAll(ASSIGNMENT)].map(({ 1: name = "", 2: single, 3: double, 4: bare = "", index }) => {
      const value =
        single?.replace(/\\([\\'])/g, "$1") ??
        double?.replace(/\\([\\'"nrt])/g, (_, character: string) => ESCAPES[character] ?? character) ??
        bare.replace(/\s+#.*/, "").trimEnd();
      return [name, { value, line: lineAt(text, index) }];
    }),
  );
}

export function readEnvFile(home: string): Map<string, Variable> {
  return parseEnvFile(readText(envPath(home)) ?? "");
}

/** Hermes expands `${…}` even in quotes, and rewrites a file in which a value spans lines. */
export function fitsEnvFile(value: string): boolean {
  return !/\$\{|\p{Cc}|\\$/u.test(value);
}

/** Changes one variable where it stands, and no other line. No value removes it. */
export function withVariable(text: string, name: string, value: string | undefined): string {
  const end = /\r\n|\n/.exec(text)?.[0] ?? "\n";
  const quoted = value === undefined || /^[\w@%+=:,./-]+$/.test(value) ? value : `'${value.replace(/[\\']/g, "\\$&")}'`;
  let line = quoted === undefined ? "" : `${name}=${quoted}${end}`;
  // Hermes would take a byte-order mark for part of the first name.
  const edited = text.replace(/^\ufeff/, "").replace(ASSIGNMENT, (whole, found: string) => {
    if (found !== name) return whole;
    const replacement = line;
    line = "";
    return replacement;
  });
  return `${edited}${line && /[^\n]$/.test(edited) ? end : ""}${line}`;
}
