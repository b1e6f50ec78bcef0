import { jsonExcess } from "./json-limits.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A map's own entry. Plain indexing would also find `constructor` and its kin. */
export function own<T>(map: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

/** The same object without its undefined fields, so that it equals its JSON. */
export function compact<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}

/** A JSON object, or undefined for any other text, and for one beyond the limits. */
export function parseJsonObject(text: string): Record<string, unknown> | undefined {
  if (jsonExcess(text)) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** JSON with sorted keys, so that equal values give equal text. Stored hashes depend on this form. */
export function canonicalJson(value: unknown, indent?: number): string {
  const sortKeys = (_: string, inner: unknown): unknown =>
    isRecord(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner;
  return JSON.stringify(value, sortKeys, indent);
}
