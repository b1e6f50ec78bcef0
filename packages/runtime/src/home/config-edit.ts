// Changes one value of Hermes' config. Its comments stay, and so does the spelling of every other value.
import { isDeepStrictEqual } from "node:util";
import { isRecord, unicodeEscape } from "@hermes-action/base";
import {
  CST,
  type Document,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  Pair,
  parseDocument,
  type ScalarTag,
  type Tags,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { type HermesConfig, type KeyPath, parseHermesConfig, valueAt } from "./config-file.js";
import { unusable } from "./files.js";

type Collection = YAMLMap | YAMLSeq;

// PyYAML reads some unquoted words as other than text, and it knows more of them than the standard does.
const PLAIN_TEXT = /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z/][\w./-]*$/i;
// JSON leaves these raw, and PyYAML refuses them or takes them for line ends.
const NEEDS_ESCAPE = /[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g;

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

/** Writes a quoted or plain value as it was read, with its escapes and line breaks. */
function asTyped(tag: Tags[number]): Tags[number] {
  if (typeof tag === "string" || tag.collection) return tag;
  const stringify: ScalarTag["stringify"] = (node, context, ...callbacks) =>
    CST.isScalar(node.srcToken) && node.srcToken.type !== "block-scalar"
      ? node.srcToken.source.replace(/\n[ \t]*(?=\S)/g, `\n${context.indent}`)
      : (tag.stringify?.(node, context, ...callbacks) ?? "");
  return { ...tag, stringify };
}

/** Every scalar is taken for text, so that `yes`, `010` and `1e3` keep the meaning that they have to PyYAML. */
function parseVerbatim(text: string): Document {
  return parseDocument(text.replaceAll("\r\n", "\n"), {
    schema: "failsafe",
    customTags: (tags) => [...tags.map(asTyped), "null"],
    keepSourceTokens: true,
    uniqueKeys: false,
  });
}

function nodeFor(value: unknown): Node {
  const json = JSON.stringify(value).replace(NEEDS_ESCAPE, unicodeEscape);
  const node = parseVerbatim(json).contents as Node;
  visit(node, {
    Collection: (_, collection) => void Object.assign(collection, { flow: collection.items.length === 0 }),
    Scalar(_, scalar) {
      if (PLAIN_TEXT.test(String(scalar.value))) Object.assign(scalar, { type: "PLAIN", srcToken: undefined });
    },
  });
  return node;
}

function commentsIn(...nodes: unknown[]): string | undefined {
  const comments: unknown[] = [];
  for (const node of nodes.filter(isNode))
    visit(node, { Node: (_, { commentBefore, comment }) => void comments.push(commentBefore, comment) });
  return joined(...comments);
}

const joined = (...comments: unknown[]): string | undefined => comments.filter(Boolean).join("\n") || undefined;

/** The node that carries the comment above an entry. */
const headOf = (entry: unknown): Node | undefined => [isPair(entry) ? entry.key : entry].find(isNode);

function removeEntry(collection: Collection, index: number): void {
  const [entry] = collection.items.splice(index, 1);
  const comments = isPair(entry) ? commentsIn(entry.key, entry.value) : commentsIn(entry);
  const next = headOf(collection.items[index]);
  if (next) next.commentBefore = joined(comments, next.commentBefore);
  else collection.comment = joined(comments, collection.comment);
}

function replaceEntry(collection: Collection, index: number, node: Node): void {
  const entry = collection.items[index];
  const old = isPair(entry) ? entry.value : entry;
  if (isPair(entry)) entry.value = node;
  else collection.items[index] = node;
  const head = headOf(collection.items[index]);
  if (isScalar(old) && isScalar(node)) Object.assign(node, { commentBefore: old.commentBefore, comment: old.comment });
  else if (head) head.commentBefore = joined(head.commentBefore, commentsIn(old));
}

/** Like `setIn` and `deleteIn`, which would take the first of two equal keys, and drop the old value's comments. */
function update(collection: Collection, [key = "", ...rest]: KeyPath, current: unknown, value: unknown): void {
  const index = isMap(collection)
    ? collection.items.findLastIndex((pair) => isScalar(pair.key) && pair.key.value === key)
    : Number(key);
  const entry = collection.items[index];
  const inner = isPair(entry) ? entry.value : entry;
  const wanted = changed(valueAt(current, [key]), rest, value);
  if (wanted === undefined) {
    if (entry) removeEntry(collection, index);
  } else if (canHold(inner, rest[0])) update(inner, rest, valueAt(current, [key]), value);
  else if (entry) replaceEntry(collection, index, nodeFor(wanted));
  else if (isMap(collection)) collection.add(new Pair(nodeFor(key), nodeFor(wanted)));
  else collection.add(nodeFor(wanted));
}

/** An empty collection is replaced instead, since it is written as `{}` or `[]` and would stay on one line. */
function canHold(node: unknown, key: string | number | undefined): node is Collection {
  return key !== undefined && isCollection(node) && node.items.length > 0 && isSeq(node) === (typeof key === "number");
}

/** PyYAML writes an alias wherever one list is used twice, and a change to either must not reach the other. */
function expandAliases(document: Document): void {
  visit(document, {
    Alias(_, alias) {
      const copy = alias.resolve(document)?.clone() as Node;
      visit(copy, {
        Value: (_key, node) => void Object.assign(node, { anchor: undefined, commentBefore: null, comment: null }),
      });
      return Object.assign(copy, { commentBefore: alias.commentBefore, comment: alias.comment });
    },
  });
}

function editedText({ text, value: current }: HermesConfig, keys: KeyPath, value: unknown, expand: boolean): string {
  const document = parseVerbatim(text);
  if (expand) expandAliases(document);
  const { contents } = document;
  if (canHold(contents, keys[0])) update(contents, keys, current, value);
  else
    document.contents = Object.assign(nodeFor(changed(current, keys, value)), { commentBefore: commentsIn(contents) });
  const edited = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  // A config without keys stays empty, since a person could add no line below `{}`.
  return edited.replace(/^\{\}\s*/m, "").replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
}

/** The config with one value set; no value removes it. The result is parsed again before it is believed. */
export function withValue(config: HermesConfig, keys: KeyPath, value: unknown, path: string): HermesConfig {
  if (isDeepStrictEqual(valueAt(config.value, keys), value)) return config;
  const wanted = changed(config.value, keys, value) ?? {};
  for (const expand of [false, true]) {
    try {
      const result = parseHermesConfig(editedText(config, keys, value, expand), path);
      if (isDeepStrictEqual(result.value, wanted)) return result;
    } catch {
      // The edit has removed an anchor that an alias needs.
    }
  }
  throw unusable(config.place(keys), `"${keys.join(".")}" cannot be changed alone. Write it once, as a plain key`);
}
