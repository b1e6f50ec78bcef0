import { values as is } from "@hermes-action/config";
import * as v from "valibot";
import { observerFields, parseInput, promptText } from "./request.js";

const DEFAULT_LIMIT = 1000;
const AN_OBJECT = "must be an object of options";

export function parseId(id: unknown): string {
  return parseInput(v.object({ id: is.nonEmptyText }), { id }).id;
}

export function parseNote(note: unknown): string {
  return parseInput(v.object({ note: promptText }), { note }).note;
}

export function parseListOptions<State extends string>(
  states: readonly State[],
  options: unknown = {},
): { status?: State; limit: number } {
  const schema = v.strictObject(
    { status: v.optional(is.oneOf(states)), limit: v.optional(is.count(1, 1_000_000)) },
    AN_OBJECT,
  );
  const { status, limit = DEFAULT_LIMIT } = parseInput(schema, options);
  return { status, limit };
}

const waitSchema = v.strictObject({ ...observerFields, timeoutSeconds: v.optional(is.duration(24, 0)) }, AN_OBJECT);

export function parseWaitOptions(options: unknown = {}): v.InferOutput<typeof waitSchema> {
  return parseInput(waitSchema, options);
}

const reviseSchema = v.strictObject(observerFields, AN_OBJECT);

export function parseReviseOptions(options: unknown = {}): v.InferOutput<typeof reviseSchema> {
  return parseInput(reviseSchema, options);
}
