// Brings new answers into a file that its owner has written, or edited since.
import { isDeepStrictEqual as same } from "node:util";
import { isRecord } from "@hermes-action/base";
import type { KeyPath } from "@hermes-action/config";
import { valueAt } from "@hermes-action/runtime/home";

/** What the last answers made, what the new ones make, and what the file has. */
type Versions<T> = { base: T; ours: T; theirs: T };
type Edit = [path: KeyPath, value: unknown];

/** The owner may add to these. Of any other map, such as a profile, a part would be of no use without the rest. */
const COLLECTIONS = ["mcp_servers", "servers", "pipelines", "alerts"];

const nameOf = (item: unknown): unknown => valueAt(item, ["name"]);
const identity = (item: unknown): string => JSON.stringify(nameOf(item) ?? item);

/** A new item goes before the one that follows it in ours, since of gates the first that matches decides. */
function mergedList({ base, ours, theirs }: Versions<unknown[]>): unknown[] {
  const find = (list: unknown[], item: unknown): unknown => list.find((other) => identity(other) === identity(item));
  const merged = theirs.flatMap((item) => {
    const [before, now] = [find(base, item), find(ours, item)];
    return before === undefined || same(before, now) ? [item] : now === undefined ? [] : [now];
  });
  for (const [index, item] of ours.entries()) {
    if (find(base, item) !== undefined || find(merged, item) !== undefined) continue;
    const next = ours
      .slice(index + 1)
      .find((other) => find(base, other) !== undefined && find(merged, other) !== undefined);
    merged.splice(next === undefined ? merged.length : merged.indexOf(find(merged, next)), 0, item);
  }
  return merged;
}

/** A changed answer wins. What the owner had stated before the first one stays, and is added to `kept`. */
export function* editsFor(
  { base, ours, theirs }: Versions<unknown>,
  kept: KeyPath[],
  path: KeyPath = [],
): Generator<Edit> {
  if (same(base, ours) || same(ours, theirs)) return;
  // When our last entry goes, those that the owner has added stay.
  if (ours === undefined && !same(base, theirs) && Array.isArray(base) && Array.isArray(theirs)) {
    const rest = mergedList({ base, ours: [], theirs });
    yield [path, rest.length > 0 ? rest : undefined];
  } else if (ours == null && !same(base, theirs) && isRecord(theirs) && COLLECTIONS.includes(path.join("."))) {
    yield* editsFor({ base, ours: {}, theirs }, kept, path);
  } else if (isRecord(ours) && isRecord(theirs)) {
    for (const key of new Set([...Object.keys(isRecord(base) ? base : {}), ...Object.keys(ours)])) {
      const at = (value: unknown): unknown => valueAt(value, [key]);
      yield* editsFor({ base: at(base), ours: at(ours), theirs: at(theirs) }, kept, [...path, key]);
    }
  } else if (Array.isArray(ours) && Array.isArray(theirs) && (Array.isArray(base) || same(path, ["gates"]))) {
    yield [path, mergedList({ base: Array.isArray(base) ? base : [], ours, theirs })];
  } else if (base === undefined && theirs !== undefined && theirs !== null) kept.push(path);
  else yield [path, ours];
}
