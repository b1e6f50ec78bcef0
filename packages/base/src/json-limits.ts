/** For JSON, YAML and TOML alike. Parsers recurse, and so does the code that reads their values. */
export const MAX_NESTING = 100;
/** A parsed value takes many times the memory of its text, so a limit on bytes is not enough. */
export const MAX_VALUES = 1_000_000;

/** A limit that a text goes beyond. */
export interface Excess {
  offset: number;
  /** Follows "It" or a noun. */
  reason: string;
}

export const TOO_DEEP = `is nested more than ${MAX_NESTING} levels deep`;
export const TOO_MANY = `has more than ${MAX_VALUES} values`;

/** The offset of the last character of the string or comment that starts at `start`. */
function endOfToken(text: string, start: number): number {
  const lastOf = (closer: string, from: number): number => {
    const found = text.indexOf(closer, from);
    return found < 0 ? text.length : found + closer.length - 1;
  };
  if (text.startsWith("/*", start)) return lastOf("*/", start + 2);
  if (text.startsWith("//", start)) {
    const lineEnd = /[\r\n]/g;
    lineEnd.lastIndex = start;
    return lineEnd.exec(text)?.index ?? text.length;
  }
  if (text[start] === "/") return start;
  for (let end = lastOf('"', start + 1); ; end = lastOf('"', end + 1)) {
    let before = end - 1;
    while (text[before] === "\\") before--;
    if (end >= text.length || (end - before) % 2 === 1) return end;
  }
}

/** Visits the brackets and commas outside strings and comments, until `visit` returns something. */
function scan<T>(text: string, visit: (sign: string, offset: number, depth: number) => T | undefined): T | undefined {
  const signs = /["/[\]{},]/g;
  let depth = 0;
  while (signs.test(text)) {
    const offset = signs.lastIndex - 1;
    const sign = text[offset] ?? "";
    if (sign === '"' || sign === "/") {
      signs.lastIndex = endOfToken(text, offset) + 1;
      continue;
    }
    if (sign === "[" || sign === "{") depth++;
    const result = visit(sign, offset, depth);
    if (result !== undefined) return result;
    if (sign === "]" || sign === "}") depth = Math.max(0, depth - 1);
  }
  return undefined;
}

/** Looks at JSON, which may have comments, before it is parsed. It does not say whether the text is valid. */
export function jsonExcess(text: string): Excess | undefined {
  let values = 0;
  return scan(text, (sign, offset, depth) => {
    if (depth > MAX_NESTING) return { offset, reason: TOO_DEEP };
    if (sign !== "]" && sign !== "}" && ++values > MAX_VALUES) return { offset, reason: TOO_MANY };
    return undefined;
  });
}

/** The same JSON object with null for each list and object in it, for a text that is beyond the limits. */
export function outlineOf(text: string): string {
  let outline = "";
  let keptFrom = 0;
  let members = 0;
  scan(text, (sign, offset, depth) => {
    if (depth === 2 && (sign === "[" || sign === "{")) {
      outline += `${text.slice(keptFrom, offset)}null`;
      keptFrom = text.length;
    } else if (depth === 2 && sign !== ",") keptFrom = offset + 1;
    // No message has this many fields. What is left unread is refused as before.
    return depth === 1 && ++members > 1000 ? true : undefined;
  });
  return outline + text.slice(keptFrom);
}
