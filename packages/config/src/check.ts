import { isRecord, own, suggest } from "@hermes-action/base";
import * as v from "valibot";

export type KeyPath = readonly (string | number)[];

export interface Problem {
  path: KeyPath;
  /** The rule as a sentence about the key. */
  text: string;
}

/** `rule` is that sentence without its subject, for a caller that has another name for the key. */
export type RuleProblem = Problem & { rule: string };

/** The public properties of a valibot schema that say how it nests. */
interface Shape {
  type: string;
  literal?: unknown;
  wrapped?: Shape;
  entries?: Record<string, Shape>;
  item?: Shape;
  value?: Shape;
}

// Valibot drops these from a map without a word.
const RESERVED = new Set(["__proto__", "constructor", "prototype"]);
const DECIMAL = /^[+-]?\d+(\.\d+)?$/;

export function formatPath(path: KeyPath): string {
  return path.map((part, index) => (typeof part === "number" ? `[${part}]` : index ? `.${part}` : part)).join("");
}

function problemAt(path: KeyPath, rule: string): RuleProblem {
  return { path, rule, text: `${path.length > 0 ? `"${formatPath(path)}"` : "It"} ${rule}` };
}

interface Walk {
  problems: RuleProblem[];
  /** Whether text such as "20" is taken for the number that the schema asks for. */
  quotedNumbers: boolean;
}

/**
 * Returns the value without its empty and unknown keys, and reports the unknown ones. `strictObject` alone would stop
 * at the first in each map, take a list for a map, and refuse a key that was left empty.
 */
function normalise(shape: Shape, value: unknown, path: KeyPath, walk: Walk): unknown {
  const { problems, quotedNumbers } = walk;
  const { type, literal, entries, item, value: member } = shape.wrapped ?? shape;
  const wantsNumber = type === "number" || typeof literal === "number";
  if (quotedNumbers && wantsNumber && typeof value === "string" && DECIMAL.test(value)) return Number(value);
  if (Array.isArray(value)) {
    if (item) return value.map((element, index) => normalise(item, element, [...path, index], walk));
    // Valibot takes a list for a map; any single value makes it object.
    if (entries ?? member) return value.length === 0 ? {} : "a list";
  }
  if (!isRecord(value) || !(entries ?? member)) return value;

  const kept: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(value)) {
    const here = [...path, name];
    const fieldShape = entries ? own(entries, name) : member;
    if (!fieldShape) {
      problems.push(problemAt(here, `is unknown. ${suggest(name, Object.keys(entries ?? {}))}`));
    } else if (RESERVED.has(name)) {
      problems.push(problemAt(here, "is a reserved name. Choose another."));
    } else if (field !== null && field !== undefined) {
      kept[name] = normalise(fieldShape, field, here, walk);
    } else if (member) {
      // An empty preset is one; an empty pattern is a mistake, which its schema reports.
      kept[name] = member.entries ? {} : null;
    }
  }
  return kept;
}

export type Checked<T> = { ok: true; value: T } | { ok: false; problems: RuleProblem[] };

/** Validates against a schema and reports every problem. Values are never quoted: one may be a misplaced secret. */
export function check<T extends v.GenericSchema>(
  schema: T,
  input: unknown,
  { quotedNumbers = false } = {},
): Checked<v.InferOutput<T>> {
  const problems: RuleProblem[] = [];
  const result = v.safeParse(schema, normalise(schema, input, [], { problems, quotedNumbers }), {
    abortPipeEarly: true,
  });
  for (const issue of result.issues ?? []) {
    const path = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? key : String(key)));
    const rule = issue.input === undefined && path.length > 0 ? "is required" : issue.message;
    const isQuoted =
      typeof issue.input === "string" &&
      /^(number|boolean)$/.test(issue.type) &&
      /^(-?\d+|true|false)$/.test(issue.input);
    problems.push(problemAt(path, `${rule}${isQuoted ? ", without quotes" : ""}.`));
  }
  return result.success && problems.length === 0 ? { ok: true, value: result.output } : { ok: false, problems };
}

/** Like `check`, for a file that a person wrote, who may put a number in quotes. */
export function checkYaml<T extends v.GenericSchema>(schema: T, input: unknown): Checked<v.InferOutput<T>> {
  return check(schema, input, { quotedNumbers: true });
}
