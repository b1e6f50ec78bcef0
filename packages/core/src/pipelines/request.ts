import type { Mode } from "@hermes-action/base";
import { values as is } from "@hermes-action/config";
import { RUN_STATES, type RunFilter, type RunState } from "@hermes-action/jobs";
import * as v from "valibot";
import { parseListOptions } from "../resolve/options.js";
import { idempotencyKey, inlineDocument, parseInput, sendableText } from "../resolve/request.js";
import type { Document, Order } from "./brief.js";

const UNASKED = ["inbox", "watchdog"] as const;

export interface PipelineRequest {
  name: string;
  input?: string;
  /** Further documents for every step. */
  context?: readonly Document[];
  /** No step gets a stronger mode. */
  mode?: Mode;
  idempotencyKey?: string;
  /** Where no operator asked for this very run. Every execute step then waits for a person. */
  from?: (typeof UNASKED)[number];
}

export interface RunListOptions {
  status?: RunState;
  name?: string;
  /** Of the runs' creation: from the first, and before the second. */
  since?: Date;
  until?: Date;
  limit?: number;
}

const startSchema = v.strictObject(
  {
    name: is.nonEmptyText,
    input: v.optional(sendableText),
    context: v.optional(is.list(inlineDocument)),
    mode: v.optional(is.mode),
    idempotencyKey,
    from: v.optional(is.oneOf(UNASKED)),
  },
  "must be an object with a name",
);

export function parseStartRequest(request: unknown): Order & { idempotencyKey?: string } {
  const { input = "", context = [], ...rest } = parseInput(startSchema, request);
  return { ...rest, documents: input.trim() === "" ? context : [{ name: "input", text: input }, ...context] };
}

export function parseRunFilter({ name, since, until, ...paging }: RunListOptions = {}): RunFilter {
  return { ...parseListOptions(RUN_STATES, paging), pipeline: name, since: since?.getTime(), until: until?.getTime() };
}
