// The file in which a person edits actions: each one's arguments as JSON, under its number.
import {
  type Action,
  type BridgeError,
  decodeText,
  invalidRequest,
  messageOf,
  readRegularFile,
  unicodeEscape,
  visible,
  visibleLine,
} from "@hermes-action/base";
import { parseArguments } from "@hermes-action/runtime/hook";
import { headingOf } from "./render-receipts.js";

const MAX_BYTES = 32 * 1024 * 1024;
const HEADER = `// Change the arguments, save and quit. That makes a new approval, which still needs a yes.
// This is JSON, apart from lines like these: a line break in a text is \\n.`;

export interface Editable {
  action: Action;
  argsJson: string;
}

const entriesOf = (json: string): ReadonlyMap<string, string> => parseArguments(json)?.entries ?? new Map();

/** Escapes what an editor would hide or obey. The JSON means the same afterwards. */
function escaped(json: string): string {
  return json.replace(/[^ -~]/gu, (one) => (visible(one) === one ? one : unicodeEscape(one)));
}

export function formatEditFile(actions: readonly Editable[]): string {
  const blocks = actions.map(({ action, argsJson }) => {
    const lines = [...entriesOf(argsJson)].map(([name, json]) => escaped(`    ${JSON.stringify(name)}: ${json}`));
    return `  // ${headingOf(action)}\n  "${action.position}": {\n${lines.join(",\n")}\n  }`;
  });
  return `${HEADER}\n{\n${blocks.join(",\n")}\n}\n`;
}

const refuse = (problem: string, fix: string): BridgeError =>
  invalidRequest(`The edit cannot be used: ${problem}.`, `${fix} Nothing was changed.`);

function syntaxFault(json: string): string {
  try {
    JSON.parse(json);
    return "it is no JSON object, or is nested too deeply";
  } catch (error) {
    const [reason = "", position] = messageOf(error).split(/ (?:in JSON )?at position (\d+)/);
    const line = position ? ` in line ${json.slice(0, Number(position)).split("\n").length}` : "";
    return `it is not valid JSON${line} (${visibleLine(reason)})`;
  }
}

const KINDS: Readonly<Record<string, string>> = {
  '"': "text in double quotes",
  "[": "a list",
  "{": "an object",
  t: "true or false",
  f: "true or false",
};
const kindOf = (json: string): string => KINDS[json.charAt(0)] ?? "a number";

/** A subject of 4.10 that has lost its quotes would go out as the number 4.1. */
function assertSameKinds({ action, argsJson }: Editable, edited: string): void {
  const before = entriesOf(argsJson);
  for (const [name, json] of entriesOf(edited)) {
    const old = before.get(name) ?? "null";
    if (old !== "null" && json !== "null" && kindOf(old) !== kindOf(json))
      throw refuse(`${action.position}.${visibleLine(name)} must stay ${kindOf(old)}`, "Correct the value.");
  }
}

export function readEditFile(path: string, actions: readonly Editable[]): { position: number; argsJson: string }[] {
  const file = readRegularFile(path, MAX_BYTES);
  if (!file.ok) throw refuse(`${path} cannot be read, since ${file.reason}`, "Check the path.");
  if (file.size > MAX_BYTES) throw refuse(`it has more than ${MAX_BYTES} bytes`, "Shorten it.");
  const decoded = decodeText(file.bytes);
  if (!decoded.ok) throw refuse(decoded.reason, "Save it as UTF-8.");
  const json = decoded.text.replace(/(?<=^|[\r\n])[ \t]*\/\/[^\r\n]*/g, "");
  const entries = parseArguments(json)?.entries;
  if (!entries) throw refuse(json.trim() ? syntaxFault(json) : "it is empty", "Correct it.");
  const stray = [...entries.keys()].find((key) => !actions.some(({ action }) => String(action.position) === key));
  if (stray !== undefined) throw refuse(`there is no action "${visibleLine(stray)}"`, "An edit cannot add one.");
  return actions.map((editable) => {
    const { position = 0 } = editable.action;
    const argsJson = entries.get(String(position));
    if (argsJson === undefined)
      throw refuse(`action ${position} is missing`, "Put it back, and leave it out with `approvals approve --only`.");
    assertSameKinds(editable, argsJson);
    return { position, argsJson };
  });
}
