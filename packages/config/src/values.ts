import {
  DURATION_FORMS,
  DURATION_PATTERN,
  isKnownEncoding,
  MODES,
  PROFILE_NAME,
  parseDuration,
  unlessFaulty,
} from "@hermes-action/base";
import * as v from "valibot";

// The shapes of single values. Requests use them too, so a flag accepts exactly what its config key accepts.

export const text = v.string("must be text");
export const flag = v.boolean("must be true or false");
export const nonEmptyText = v.pipe(text, v.nonEmpty("must not be empty"));

export function matching(pattern: RegExp, rule: string): v.GenericSchema<string> {
  return v.pipe(text, v.regex(pattern, rule));
}

export function oneOf<const T extends readonly string[]>(options: T): v.PicklistSchema<T, string> {
  return v.picklist(options, `must be one of ${options.join(", ")}`);
}

export function list<T extends v.GenericSchema>(item: T): v.ArraySchema<T, string> {
  return v.array(item, "must be a list, such as [a, b]");
}

export function count(min: number, max: number): v.GenericSchema<number> {
  const rule = `must be a whole number from ${min} to ${max}`;
  return v.pipe(v.number(rule), v.integer(rule), v.minValue(min, rule), v.maxValue(max, rule));
}

/** In seconds. */
export function duration(maxDays: number, min = 0.001): v.GenericSchema<string | number, number> {
  const form = `must be ${DURATION_FORMS}`;
  const range = `must be ${min > 0 ? "above 0 and " : ""}at most ${maxDays}d`;
  return v.pipe(
    v.union([v.number(), v.pipe(v.string(), v.regex(DURATION_PATTERN, form))], form),
    v.transform((value) => parseDuration(value) ?? -1),
    v.check((seconds) => seconds >= min && seconds <= maxDays * 86_400, range),
  );
}

export const mode = oneOf(MODES);
export const maxTurns = count(1, 10_000);
// Node's timers overflow after 24.8 days.
export const timeout = duration(24);
export const encoding = v.pipe(
  text,
  v.check(isKnownEncoding, "must name an encoding, such as shift_jis, euc-jp, gbk or windows-1252"),
);
export const variableName = matching(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not its value");
export const url = matching(/^https?:\/\/\S+$/, "must be an http or https URL");

// These become arguments of Hermes: a leading dash would make a flag of one, and a comma two names of one.
export const label = matching(
  /^(?!-)[!-~\u00a0-\uffff][ -~\u00a0-\uffff]{0,199}$/,
  "must be one short line that does not start with -",
);
export const toolset = matching(/^[\w*][\w.:-]*$/, "must be one name; write several as a list, such as [web, file]");
export const skill = matching(
  /^(?![\s/~-]|.*(\.\.|,))[ -~\u00a0-\uffff]+$/,
  "must be one skill's name; write several as a list",
);
export const profile = matching(PROFILE_NAME, "must be a Hermes profile name: lower-case letters, digits, - and _");
export const toolGlob = matching(/^[\w*?.:/-]+$/, "must be one tool's name, with * and ? as the only wildcards");
export const toolName = matching(/^[\w.:/-]+$/, "must be one tool's name, in full");

const isPattern = (source: string): boolean => unlessFaulty(() => new RegExp(source)) !== undefined;

export const pattern = v.pipe(text, v.check(isPattern, "must be a regular expression, as JavaScript writes them"));

export const approvalScope = oneOf(["calls", "task"]);

function isTimeZone(timeZone: string): boolean {
  const known = unlessFaulty(() => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone);
  // Intl also takes offsets and any letter case, which Python does not.
  if (known === undefined || !/^[A-Z]/.test(timeZone)) return false;
  return known === timeZone || known.toLowerCase() !== timeZone.toLowerCase();
}

export const timeZone = v.pipe(text, v.check(isTimeZone, "must be a time zone such as Asia/Tokyo"));
