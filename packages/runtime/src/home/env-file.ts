import { join } from "node:path";
import { ENV_ASSIGNMENT, type EnvVariable, parseEnvFile } from "@hermes-action/base";
import { readText } from "./files.js";

export const envPath = (home: string): string => join(home, ".env");

export function readEnvFile(home: string): Map<string, EnvVariable> {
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
  const edited = text.replace(/^\ufeff/, "").replace(ENV_ASSIGNMENT, (whole, found: string) => {
    if (found !== name) return whole;
    const replacement = line;
    line = "";
    return replacement;
  });
  return `${edited}${line && /[^\n]$/.test(edited) ? end : ""}${line}`;
}
