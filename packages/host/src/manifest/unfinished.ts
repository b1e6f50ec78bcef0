import { isRecord } from "@hermes-action/base";
import type { KeyPath } from "@hermes-action/config";

/** What the template writes where only the owner knows the value. */
const MARK = /^TODO(\s|$)/;
const NAMED_PARTS = ["defaults", "mcp_servers", "services"];

/** Every leaf of a YAML value, with its path. */
export function* leaves(value: unknown, path: KeyPath = []): Generator<[KeyPath, unknown]> {
  if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* leaves(item, [...path, index]);
  else if (isRecord(value)) for (const [key, field] of Object.entries(value)) yield* leaves(field, [...path, key]);
  else yield [path, value];
}

export function unfinishedPaths(value: unknown): KeyPath[] {
  return [...leaves(value)].flatMap(([path, leaf]) => (typeof leaf === "string" && MARK.test(leaf) ? [path] : []));
}

/**
 * Drops each setting that holds a mark, so that the rest can be validated and read: one key of a profile, a whole
 * server or service, else the top-level key.
 */
export function withoutUnfinished(manifest: unknown, paths: readonly KeyPath[]): unknown {
  const omit = (value: unknown, [key = "", ...rest]: KeyPath): unknown => {
    if (!isRecord(value) || !Object.hasOwn(value, key)) return value;
    const { [key]: inner, ...others } = value;
    return rest.length > 0 ? { ...value, [key]: omit(inner, rest) } : others;
  };
  const depth = ([top]: KeyPath): number => (top === "profiles" ? 3 : NAMED_PARTS.includes(String(top)) ? 2 : 1);
  return paths.reduce((value, path) => omit(value, path.slice(0, depth(path))), manifest);
}
