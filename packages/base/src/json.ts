import { isRecord } from "./objects.js";

/** For JSON, YAML and TOML alike: the code that reads their values recurses. */
export const MAX_NESTING = 100;
export const MAX_VALUES = 1_000_000;

// Each follows "It" or a noun.
export const TOO_DEEP = `is nested more than ${MAX_NESTING} levels deep`;
export const TOO_MANY = `has more than ${MAX_VALUES} values`;

/** The limit that parsed data breaks, if any. */
export function exceededLimit(data: unknown): string | undefined {
  let values = 0;
  const visit = (value: unknown, depth: number): string | undefined => {
    if (typeof value !== "object" || value === null || value instanceof Date) return undefined;
    if (depth > MAX_NESTING) return TOO_DEEP;
    for (const inner of Array.isArray(value) ? value : Object.values(value)) {
      const exceeded = ++values > MAX_VALUES ? TOO_MANY : visit(inner, depth + 1);
      if (exceeded) return exceeded;
    }
    return undefined;
  };
  return visit(data, 1);
}

/** Undefined for what is not JSON. The caller limits the text's size, and asks `exceededLimit` before it recurses. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A JSON object, or undefined for any other text, and for one beyond the limits. */
export function parseJsonObject(text: string): Record<string, unknown> | undefined {
  const value = parseJson(text);
  return isRecord(value) && !exceededLimit(value) ? value : undefined;
}

/** JSON with sorted keys, so that equal values give equal text. Stored hashes depend on this form. */
export function canonicalJson(value: unknown): string {
  const sortKeys = (_: string, inner: unknown): unknown =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner;
  return JSON.stringify(value, sortKeys);
}
