// Changes one value of Hermes' config in its text, so that every other byte stays as its owner wrote it.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@hermes-action/base";
import {
  Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { type HermesConfig, type KeyPath, parseHermesConfig, valueAt } from "./config-file.js";
import { unusable } from "./files.js";

type Collection = YAMLMap | YAMLSeq;

/** A copy with the value set, or removed along with every map and list that this leaves empty. */
function changed(current: unknown, [key, ...rest]: KeyPath, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = changed(valueAt(current, [key]), rest, value);
  if (typeof key === "number") {
    const items = (Array.isArray(current) ? current : []).toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
    return items.length > 0 ? items : undefined;
  }
  const fields = Object.entries({ ...(isRecord(current) ? current : {}), [key]: inner });
  const kept = fields.filter(([, field]) => field !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function block(value: unknown, column: number, lineEnd: string): string {
  const document = new Document(value, { schema: "yaml-1.1", aliasDuplicateObjects: false });
  // PyYAML has more special words than the standard, so all but plain names are quoted.
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "string" && !/^[a-z/][\w./-]*$/i.test(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).trimEnd();
  return text.replaceAll("\n", `${lineEnd}${" ".repeat(column)}`);
}

/** Without the comments and blank lines that the parser counts as part of a block. */
function endOf(text: string, item: unknown): number {
  if (isPair(item)) return Math.max(endOf(text, item.key), endOf(text, item.value));
  if (isCollection(item) && !item.flow) return endOf(text, item.items.at(-1));
  return isNode(item) && item.range ? text.slice(0, item.range[1]).trimEnd().length : 0;
}

function startOf(collection: Collection, index: number): number {
  const item = collection.items[index];
  const node = isPair(item) ? item.key : item;
  const dashes = collection.srcToken?.type === "block-seq" ? collection.srcToken.items : [];
  const dash = dashes[index]?.start.find(({ type }) => type === "seq-item-ind");
  return dash?.offset ?? (isNode(node) ? (node.range?.[0] ?? 0) : 0);
}

/** Replaces, removes or, with an index of -1, appends one entry. */
function editEntry(text: string, collection: Collection, index: number, key: string | number, value: unknown): string {
  const at = index < 0 ? collection.items.length - 1 : index;
  const [start, end] = [startOf(collection, at), endOf(text, collection.items[at])];
  const splice = (from: number, to: number, inserted = ""): string => text.slice(0, from) + inserted + text.slice(to);
  if (collection.flow) {
    const entry = `${isMap(collection) ? `${JSON.stringify(key)}: ` : ""}${JSON.stringify(value)}`;
    if (value !== undefined) return index < 0 ? splice(end, end, `, ${entry}`) : splice(start, end, entry);
    return at > 0 ? splice(endOf(text, collection.items[at - 1]), end) : splice(start, startOf(collection, 1));
  }
  const lineEnd = /\r\n|\n/.exec(text)?.[0] ?? "\n";
  const lineStart = Math.max(text.lastIndexOf("\n", start - 1) + 1, text.startsWith("\ufeff") ? 1 : 0);
  const newLine = `${lineEnd}${" ".repeat(start - lineStart)}`;
  const entry =
    value === undefined ? [] : [block(isMap(collection) ? { [key]: value } : [value], start - lineStart, lineEnd)];
  const rest = /^[^\r\n]*/.exec(text.slice(end))?.[0] ?? "";
  if (index < 0) return splice(end + rest.length, end + rest.length, `${newLine}${entry[0]}`);
  const comments = [...new Lexer().lex(text.slice(lineStart, end))].filter(
    (token, position, tokens) => token.startsWith("#") && tokens[position - 1] !== "\x1f",
  );
  const lines = [...comments, ...entry];
  if (lines.length > 0 || rest.trim()) return splice(start, end, lines.join(newLine));
  return text.slice(0, lineStart) + text.slice(end + rest.length).replace(/^\r?\n/, "");
}

function splice({ text, document, value: whole }: HermesConfig, keys: KeyPath, wanted: unknown): string {
  let node: unknown = document.contents;
  if (!isCollection(node) || node.items.length === 0) {
    const [start = text.length, end = start] = isNode(node) ? (node.range ?? []) : [];
    const head = text.slice(0, start).replace(/[^\n\ufeff]$/, "$&\n");
    return `${head}${block(wanted, 0, "\n")}${text.slice(end) || "\n"}`;
  }
  for (let depth = 1; ; depth++) {
    const collection = node as Collection;
    const [key = "", next] = keys.slice(depth - 1);
    const index = isMap(collection)
      ? collection.items.findLastIndex((pair) => isScalar(pair.key) && pair.key.value === key)
      : Number(key) < collection.items.length
        ? Number(key)
        : -1;
    const item: unknown = collection.items[index];
    node = isPair(item) ? item.value : item;
    const path = keys.slice(0, depth);
    const isGone = typeof key === "number" && countAt(wanted, path) < countAt(whole, path);
    const value = isGone ? undefined : valueAt(wanted, path);
    const fits = isCollection(node) && node.items.length > 0 && isMap(node) === (typeof next === "string");
    if (next === undefined || value === undefined || !fits) return editEntry(text, collection, index, key, value);
  }
}

function countAt(value: unknown, path: KeyPath): number {
  const list = valueAt(value, path.slice(0, -1));
  return Array.isArray(list) ? list.length : 0;
}

/** PyYAML writes an alias wherever one list is used twice, and a change to either must not reach the other. */
function withoutAliases({ text, document }: HermesConfig): string {
  const aliases: [start: number, end: number, json: string][] = [];
  visit(document, {
    Alias(_, alias) {
      const [start = 0, end = 0] = alias.range ?? [];
      aliases.unshift([start, end, JSON.stringify(alias.resolve(document)?.toJS(document))]);
    },
  });
  return aliases.reduce((result, [start, end, json]) => result.slice(0, start) + json + result.slice(end), text);
}

/** The config with one value set; no value removes it. The result is parsed again before it is believed. */
export function withValue(config: HermesConfig, keys: KeyPath, value: unknown, path: string): HermesConfig {
  if (isDeepStrictEqual(valueAt(config.value, keys), value)) return config;
  const wanted = changed(config.value, keys, value) ?? {};
  for (const start of [() => config, () => parseHermesConfig(withoutAliases(config), path)]) {
    try {
      const result = parseHermesConfig(splice(start(), keys, wanted), path);
      if (isDeepStrictEqual(result.value, wanted)) return result;
    } catch {
      // The edit has broken an alias, or met a form that it does not know.
    }
  }
  throw unusable(config.place(keys), `"${keys.join(".")}" cannot be changed alone. Write it once, as a plain key`);
}
