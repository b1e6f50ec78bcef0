// What a call does, for a person. It only ever restates the arguments.
import { type Amount, formatTime, type Language, type Locale, own } from "@hermes-action/base";
import type { ToolCall } from "../gates.js";
import { amountOf, formatAmount } from "./amounts.js";
import { COMMON, type Shape, UNKNOWN } from "./common.js";
import { identify } from "./identify.js";
import { possibleSplits } from "./names.js";
import { type Recipient, recipientsIn } from "./recipients.js";
import type { Kind } from "./table.js";
import { fill } from "./template.js";
import { TEXTS } from "./texts.js";

type Call = ToolCall & { directory?: string };

export interface CallDescription {
  kind: Kind;
  /** As its server names it. */
  tool: string;
  /** One short line with nothing hidden, such as `Pay Acme USD 120`. It does not replace the arguments. */
  headline: string;
  /** Those in copy too. */
  recipients: Recipient[];
  /** `text` is for reading, such as `USD 1,200`. */
  amount?: Amount & { text: string };
  /** The call's arguments that play each part, in the order in which a person reads them. */
  arguments: { recipients: string[]; amount: string[]; text: string[] };
}

/** The time that a text names, if it leaves no doubt about its zone. */
export function instantOf(text: string): number | undefined {
  const time = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/.test(text)
    ? Date.parse(text)
    : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}

// A request's own folder. Only a whole path of plain parts counts, so that no second path can hide in it.
const OWN_FOLDER =
  /(?<=^|\[\s*"|",\s*")(?:\/[\w.@+-]+)*\/hermes-action\/files\/[\da-f-]{36}\/(?:in|out)\/(?=[^/"]+(?:"|$))/g;

function describe(call: Call, language: Language, showTime?: (time: number) => string): CallDescription {
  const { server, tool, entry } = identify(call);
  const { translations, inAll } = TEXTS[language];
  const names = [tool, ...possibleSplits(server === undefined ? tool : "").map((split) => split.tool)];
  const common = names.flatMap((name) => COMMON.get(name.toLowerCase()) ?? []);
  const shapes: Shape[] = [...(entry ? [{ ...entry.parts, summaries: entry.summaries }] : []), ...common, UNKNOWN];

  // Some servers spell it `Bcc`.
  const given = new Map([
    ...[...call.values].map(([name, value]) => [name.toLowerCase(), value] as const),
    ...call.values,
  ]);
  const spelt = (wanted: readonly (string | undefined)[] = []): string[] =>
    wanted.flatMap((one) => [...call.values.keys()].filter((name) => name.toLowerCase() === one?.toLowerCase()));
  const start = instantOf(given.get("start") ?? "");

  for (const shape of shapes) {
    const sum = amountOf(shape, given);
    const amount = sum && { ...sum, text: formatAmount(sum, language) };
    const values = new Map([
      ...given,
      // The path of our copy is long enough to push the file's name out of a headline.
      ["attachments", given.get("attachments")?.replace(OWN_FOLDER, "") ?? ""],
      ["$tool", tool || "?"],
      ["$server", server ?? ""],
      ["$directory", call.directory ?? ""],
      ["$amount", amount?.text ?? ""],
      ["$money", amount?.currency === undefined ? "" : amount.text],
      ["$start", start !== undefined && showTime ? showTime(start) : (given.get("start") ?? "")],
    ]);
    const filling = { values, recipients: shape.recipients ?? [], inAll };
    const headline = shape.summaries.map((one) => fill(own(translations, one) ?? one, filling)).find(Boolean);
    if (headline === undefined) continue;
    const parts = {
      recipients: spelt(shape.recipients),
      // Of a tool that we do not know, it need not be money, so it is named but never summed.
      amount: spelt(shape === UNKNOWN ? ["amount", "currency"] : [shape.amount?.value, shape.amount?.currency]),
      text: spelt(shape.text),
    };
    const recipients = parts.recipients.flatMap((name) => recipientsIn(name, call.values.get(name) ?? "", shape));
    return { kind: shape.kind, tool, headline, recipients, ...(amount && { amount }), arguments: parts };
  }
  return { kind: "other", tool, headline: "?", recipients: [], arguments: { recipients: [], amount: [], text: [] } };
}

export const describeCall = (call: Call, locale: Locale): CallDescription =>
  describe(call, locale.language, (time) => formatTime(time, locale));

/** The headline for programs and logs: in English, with times as they were written. */
export const summarise = (call: Call): string => describe(call, "en").headline;

/**
 * The call's arguments that hold only words for its reader, such as a subject and a body. Never a recipient, an amount,
 * a command or a text that can attach a file, and none of a tool that we do not know.
 */
export function freeTextOf(call: ToolCall): string[] {
  const namingFiles = identify(call).namesakes.flatMap(({ files }) => files.map((place) => place.split(":")[0]));
  return describe(call, "en").arguments.text.filter((name) => !namingFiles.includes(name));
}
