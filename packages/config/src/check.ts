import { isRecord, own, suggest } from "@hermes-action/base";
import * as v from "valibot";

export type KeyPath = readonly (string | number)[];

export interface Problem {
  path: KeyPath;
  text: string;
}

/** The parts of a valibot schema that say how it nests. */
interface Shape {
  type: string;
  wrapped?: Shape;
  entries?: Record<string, Shape>;
  item?: Shape;
  value?: Shape;
}

// Valibot drops these from a map without a word.
const RESERVED = new Set(["__proto__", "constructor", "prototype"]);

export function formatPath(path: KeyPath): string {
  return path.map((part, index) => (typeof part === "number" ? `[${part}]` : index ? `.${part}` : part)).join("");
}

/**
 * Returns the value without its empty and unknown keys, and reports the unknown ones. Valibot would stop at the
 * first in each map, and cannot suggest a name.
 */
function tidy(shape: Shape, value: unknown, path: KeyPath, problems: Problem[]): unknown {
  const { entries, item, value: member } = shape.wrapped ?? shape;
  if (Array.isArray(value)) {
    if (item) return value.map((element, index) => tidy(item, element, [...path, index], problems));
    // Valibot takes a list for a map; any single value makes it object.
    if (entries ?? member) return value.length === 0 ? {} : "a list";
  }
  if (!isRecord(value) || !(entries ?? member)) return value;

  const kept: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(value)) {
    const here = [...path, name];
    const fieldShape = entries ? own(entries, name) : member;
    if (!fieldShape) {
      problems.push({
        path: here,
        text: `"${formatPath(here)}" is unknown. ${suggest(name, Object.keys(entries ?? {}))}`,
      });
    } else if (RESERVED.has(name)) {
      problems.push({ path: here, text: `"${formatPath(here)}" is a reserved name. Choose another.` });
    } else if (field !== null && field !== undefined) {
      kept[name] = tidy(fieldShape, field, here, problems);
    } else if (member) {
      // An empty preset is one; an empty pattern is a mistake, which its schema reports.
      kept[name] = member.entries ? {} : null;
    }
  }
  return kept;
}

export type Checked<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

/** Validates against a schema and reports every problem. Values are never quoted: one may be a misplaced secret. */
export function check<T extends v.GenericSchema>(schema: T, input: unknown): Checked<v.InferOutput<T>> {
  const problems: Problem[] = [];
  const result = v.safeParse(schema, tidy(schema, input, [], problems), { abortPipeEarly: true });
  for (const issue of result.issues ?? []) {
    const path = (issue.path ?? []).map(({ key }) => (typeof key === "number" ? key : String(key)));
    const rule = issue.input === undefined && path.length > 0 ? "is required" : issue.message;
    const isQuoted =
      typeof issue.input === "string" &&
      /^(number|boolean)$/.test(issue.type) &&
      /^(-?\d+|true|false)$/.test(issue.input);
    problems.push({
      path,
      text: `${path.length > 0 ? `"${formatPath(path)}"` : "It"} ${rule}${isQuoted ? ", without quotes" : ""}.`,
    });
  }
  return result.success && problems.length === 0 ? { ok: true, value: result.output } : { ok: false, problems };
}
