import { isRecord, MAX_NESTING, MAX_VALUES, TOO_DEEP, TOO_MANY } from "@hermes-action/base";
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { ENTRY_NAME } from "../agents.js";
import { Conflict } from "../step.js";
import { beyondLimit, type Format } from "./entry-file.js";
import { lineEndOf } from "./text-file.js";

const SECTION = "mcpServers";

/** Before a tree is built, which takes many times the memory of a file that may be large. */
function assertWithinLimits(text: string): void {
  let values = 0;
  const count = (): void => {
    if (++values > MAX_VALUES) throw beyondLimit(TOO_MANY);
  };
  let depth = 0;
  const begin = (): void => {
    count();
    if (++depth > MAX_NESTING) throw beyondLimit(TOO_DEEP);
  };
  const end = (): number => depth--;
  visit(text, { onLiteralValue: count, onObjectBegin: begin, onArrayBegin: begin, onObjectEnd: end, onArrayEnd: end });
}

function treeOf(text: string): Node | undefined {
  assertWithinLimits(text);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Conflict(`It is not valid JSON in line ${line} (${printParseErrorCode(error.error)}). Correct it first.`);
  }
  const servers = root && findNodeAtLocation(root, [SECTION]);
  if ([root, servers].some((node) => node && node.type !== "object"))
    throw new Conflict(`It must be an object, and so must its ${SECTION}.`);
  return root;
}

/** As the first member: that is one insertion, and touches no comma or comment of the user's. */
function memberFor(text: string, object: Node, depth: number, key: string, value: unknown): string {
  const isEmpty = object.children?.length === 0;
  const comma = isEmpty ? "" : ",";
  const isOneLine = !text.slice(object.offset, object.offset + object.length).includes("\n");
  if (isOneLine && !isEmpty) return `${JSON.stringify(key)}:${JSON.stringify(value)}${comma}`;
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const member = `\n${JSON.stringify(key)}: ${JSON.stringify(value, null, unit)}`.replaceAll(
    "\n",
    `\n${unit.repeat(depth)}`,
  );
  const closing = isOneLine ? `\n${unit.repeat(depth - 1)}` : "";
  return (member + comma + closing).replaceAll("\n", lineEndOf(text));
}

/** For a file that has been reformatted since: takes out the member, one comma, and the white space before it. */
function withoutMember(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const commaAfter = (node: Node | undefined): number | undefined => {
    const scanner = createScanner(text, true);
    scanner.setPosition(node ? node.offset + node.length : text.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  };
  const comma = commaAfter(member) ?? commaAfter(siblings[siblings.indexOf(member) - 1]);
  const gap = /(\r?\n)?[ \t]*$/.exec(text.slice(Math.max(0, member.offset - 200), member.offset))?.[0] ?? "";
  const cuts = [
    [member.offset - gap.length, member.offset + member.length],
    ...(comma === undefined ? [] : [[comma, comma + 1]]),
  ];
  return cuts
    .sort(([a = 0], [b = 0]) => b - a)
    .reduce((rest, [start, end]) => rest.slice(0, start) + rest.slice(end), text);
}

export const json: Format = {
  section: SECTION,
  parse(text) {
    const root = treeOf(text ?? "");
    // Through JSON, since the parser's objects have no prototype and would equal no other.
    const value: unknown = root && JSON.parse(JSON.stringify(getNodeValue(root)));
    return isRecord(value) ? value : {};
  },
  add(text, entry) {
    const root = treeOf(text ?? "");
    if (!root || text === undefined) {
      // Without a final line end where a file was there, so that `remove` can tell.
      const inserted = `${text ? "\n" : ""}${JSON.stringify({ [SECTION]: { [ENTRY_NAME]: entry } }, null, 2)}${text === undefined ? "\n" : ""}`;
      return { text: (text ?? "") + inserted, inserted };
    }
    const servers = findNodeAtLocation(root, [SECTION]);
    const inserted = servers
      ? memberFor(text, servers, 2, ENTRY_NAME, entry)
      : memberFor(text, root, 1, SECTION, { [ENTRY_NAME]: entry });
    const offset = (servers ?? root).offset + 1;
    return { text: text.slice(0, offset) + inserted + text.slice(offset), inserted };
  },
  remove(text, inserted) {
    if (text === inserted) return text.endsWith("\n") ? undefined : "";
    const root = treeOf(text);
    const member = root && findNodeAtLocation(root, [SECTION, ENTRY_NAME])?.parent;
    if (!member) return text;
    const start = inserted ? text.lastIndexOf(inserted, member.offset) : -1;
    const end = start + (inserted?.length ?? 0);
    // What we inserted had no comma if it was alone, and a member may have joined it since.
    const isExact = start >= 0 && end >= member.offset + member.length && !/^\s*,/.test(text.slice(end));
    return isExact ? text.slice(0, start) + text.slice(end) : withoutMember(text, member);
  },
};
