import { visibleLine } from "@hermes-action/base";
import type { ToolCall } from "../gates.js";
import { listIn } from "./files.js";
import { identify } from "./identify.js";
import { possibleSplits } from "./names.js";

const MAX_LINE = 240;
const MAX_VALUE = 100;
const MIN_VALUE = 20;

const COPIES = "[, cc {cc}][, bcc {bcc}][, attaching {attachments}]";

/** Shapes that mean the same on any server. */
const GENERIC: ReadonlyMap<string, readonly string[]> = new Map([
  ["send_email", [`Send mail to {to}${COPIES}[: "{subject}"]`]],
  ["send_message", [`Send mail to {to}${COPIES}: "{subject}"`, `Send a message to {to}${COPIES}`]],
  ["create_payment", ["Pay {amount}[ {currency}] to {to}"]],
]);

const PLACEHOLDER = /\{([$\w]+)\}/g;

function clip(text: string, limit: number): string {
  const characters = [...visibleLine(text.slice(0, 2 * limit + 2))];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : characters.join("");
}

/** A list that does not fit says how long it is, so that no recipient goes unnoticed. */
function show(value: string, limit: number): string {
  const list = listIn(value);
  // Anything but text stays as it was written, since parsing rounds long numbers.
  const text = clip(list?.every((item) => typeof item === "string") ? list.join(", ") : value, limit);
  return list && list.length > 1 && text.endsWith("…") ? `${text} (${list.length} in all)` : text;
}

function fill(template: string, values: ReadonlyMap<string, string>): string | undefined {
  const isGiven = (part: string): boolean =>
    [...part.matchAll(PLACEHOLDER)].every(([, name = ""]) => !["", "null", "[]"].includes(values.get(name) ?? ""));
  const chosen = template.replace(/\[(.*?)\]/g, (_, part: string) => (isGiven(part) ? part : ""));
  if (!isGiven(chosen)) return undefined;
  // The values are shortened rather than the line, so that a long one cannot push a bcc off its end.
  for (let limit = MAX_VALUE; ; limit -= 10) {
    const line = chosen.replace(PLACEHOLDER, (_, name: string) => show(values.get(name) ?? "", limit));
    if (line.length <= MAX_LINE || limit <= MIN_VALUE) return line;
  }
}

/**
 * One line that says what a call does, as a heading above its full arguments. In a template, `{name}` is an
 * argument, `{$directory}` is where the call runs, and a part in square brackets is left out if its argument is.
 */
export function summarise(call: ToolCall & { directory?: string }): string {
  const { server, tool, entry } = identify(call);
  // Some servers spell it `Bcc`.
  const lowerCase = [...call.values].map(([name, value]) => [name.toLowerCase(), value] as const);
  const values = new Map([...lowerCase, ...call.values]).set("$directory", call.directory ?? "");
  const names = [tool, ...possibleSplits(server === undefined ? tool : "").map((split) => split.tool)];
  const generic = names.flatMap((name) => GENERIC.get(name.toLowerCase()) ?? []);
  const line = [...(entry?.summaries ?? []), ...generic].map((template) => fill(template, values)).find(Boolean);
  return line ?? `Call ${clip(tool, MAX_VALUE)}${server === undefined ? "" : ` on ${clip(server, MAX_VALUE)}`}`;
}
