// An entry of its own, so that only commands which read YAML load its parser.

import {
  CST,
  type Document,
  isAlias,
  isCollection,
  isNode,
  isPair,
  Lexer,
  Parser,
  parseDocument,
  YAMLParseError,
} from "yaml";
import { MAX_NESTING, MAX_VALUES, TOO_DEEP, TOO_MANY } from "./json.js";

type Options = Omit<NonNullable<Parameters<typeof parseDocument>[1]>, "prettyErrors">;

const MAX_BYTES = 1024 * 1024;
// The library searches the whole document for each alias.
const MAX_ALIASES = 1000;

/** A limit that a text goes beyond, and where. */
interface Excess {
  offset: number;
  reason: string;
}

/** Runs before `parseDocument`, whose stack overflow on a few kilobytes of brackets can abort Node uncatchably. */
function syntaxExcess(text: string): Excess | undefined {
  if (Buffer.byteLength(text) > MAX_BYTES) return { offset: 0, reason: `is larger than ${MAX_BYTES} bytes` };
  // Each collection takes one of these, so a short file need not be parsed twice.
  if ((text.match(/[[{:?-]/g)?.length ?? 0) <= MAX_NESTING) return undefined;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    const isDeep = parser.stack.length > MAX_NESTING && parser.stack.filter(CST.isCollection).length > MAX_NESTING;
    if (isDeep) return { offset: parser.offset - 1, reason: TOO_DEEP };
  }
  return undefined;
}

interface Extent {
  values: number;
  depth: number;
}

/**
 * Measures the document as it would be with each alias written out. The library's `maxAliasCount` is no substitute:
 * it does not count empty lists or the size of a merged map, and its own counting can take minutes.
 */
function aliasExcess({ contents }: Document): Excess | undefined {
  const anchored = new Map<string, Extent>();
  let aliases = 0;
  let excess: Excess | undefined;
  const measure = (node: unknown): Extent => {
    if (!isNode(node) || excess) return { values: 0, depth: 0 };
    const offset = node.range?.[0] ?? 0;
    if (isAlias(node)) {
      if (++aliases > MAX_ALIASES) excess = { offset, reason: `has more than ${MAX_ALIASES} aliases` };
      return anchored.get(node.source) ?? { values: 1, depth: 0 };
    }
    // An alias inside its own anchor has no end.
    const extent = { values: 1, depth: Number.POSITIVE_INFINITY };
    if (node.anchor) anchored.set(node.anchor, extent);
    const items: unknown[] = isCollection(node) ? node.items : [];
    const parts = items.flatMap((item) => (isPair(item) ? [item.key, item.value] : [item])).map(measure);
    extent.values = parts.reduce((sum, { values }) => sum + values, 1);
    extent.depth = isCollection(node) ? 1 + parts.reduce((most, { depth }) => Math.max(most, depth), 0) : 0;
    if (extent.depth > MAX_NESTING) excess ??= { offset, reason: TOO_DEEP };
    if (extent.values > MAX_VALUES) excess ??= { offset, reason: `${TOO_MANY} once its aliases are written out` };
    return extent;
  };
  measure(contents);
  return excess;
}

/**
 * Like `parseDocument`, but a text beyond the limits gives an empty document with one RESOURCE_EXHAUSTION error,
 * whose message quotes nothing. Equal keys are no error here: the parser's search for them is quadratic.
 */
export function parseBoundedYaml(text: string, options: Options = {}): Document.Parsed {
  const refusal = ({ offset, reason }: Excess): Document.Parsed => {
    // Only line ends, so that a line counter still knows where the offset lies.
    const empty = parseDocument(text.slice(0, offset).replace(/[^\n]/g, " "), { lineCounter: options.lineCounter });
    empty.errors.push(new YAMLParseError([offset, offset + 1], "RESOURCE_EXHAUSTION", `It ${reason}`));
    return empty;
  };
  const early = syntaxExcess(text);
  if (early) return refusal(early);
  const document = parseDocument(text, { logLevel: "error", ...options, uniqueKeys: false, prettyErrors: false });
  const late = aliasExcess(document);
  return late ? refusal(late) : document;
}

/** The data of a document from `parseBoundedYaml`, which has measured its aliases. */
export function dataOf(document: Document): unknown {
  return document.toJS({ maxAliasCount: -1 });
}
