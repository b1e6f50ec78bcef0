// Left to itself, the parser overflows its stack on a deep file, which can abort Node, and takes minutes on a wide one.
import { type Excess, MAX_NESTING, MAX_VALUES, TOO_DEEP, TOO_MANY } from "@hermes-action/base";
import {
  Composer,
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

type Options = Omit<NonNullable<Parameters<typeof parseDocument>[1]>, "prettyErrors">;

const MAX_BYTES = 1024 * 1024;
const MAX_ALIASES = 1000;

interface Syntax {
  tokens: CST.Token[];
  lineStarts: number[];
}

/** The parser's first stage, step by step, so that it can be stopped in time. */
function readSyntax(text: string): Syntax | Excess {
  if (Buffer.byteLength(text) > MAX_BYTES) return { offset: 0, reason: `is larger than ${MAX_BYTES} bytes` };
  const syntax: Syntax = { tokens: [], lineStarts: [0] };
  const parser = new Parser((offset) => syntax.lineStarts.push(offset));
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) syntax.tokens.push(token);
    const isDeep = parser.stack.length > MAX_NESTING && parser.stack.filter(CST.isCollection).length > MAX_NESTING;
    if (isDeep) return { offset: parser.offset - 1, reason: TOO_DEEP };
  }
  for (const token of parser.end()) syntax.tokens.push(token);
  return syntax;
}

function compose(tokens: CST.Token[], length: number, options: Options): Document.Parsed {
  const [first, second] = new Composer({ logLevel: "error", ...options, uniqueKeys: false }).compose(
    tokens,
    true,
    length,
  );
  // It was told to give a document even for an empty text.
  const document = first as Document.Parsed;
  if (second)
    document.errors.push(
      new YAMLParseError([second.range[0], second.range[1]], "MULTIPLE_DOCS", "It holds several documents"),
    );
  return document;
}

interface Extent {
  values: number;
  depth: number;
}

/** Measures the document as it would be with each alias written out. */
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
  const syntax = readSyntax(text);
  if ("reason" in syntax) return refusal(syntax);
  const document = compose(syntax.tokens, text.length, options);
  const late = aliasExcess(document);
  if (late) return refusal(late);
  for (const offset of syntax.lineStarts) options.lineCounter?.addNewLine(offset);
  return document;
}

/** The data of a document from `parseBoundedYaml`. The parser's own count of aliases is slow, and is not needed. */
export function dataOf(document: Document): unknown {
  return document.toJS({ maxAliasCount: -1 });
}
