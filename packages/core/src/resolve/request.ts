import { BridgeError, type Mode, type RunEvent } from "@hermes-action/base";
import { check, values as is } from "@hermes-action/config";
import * as v from "valibot";

export const MAX_REQUEST_BYTES = 4 * 1024 * 1024;

export interface Request {
  /** What Hermes is asked, in any language. */
  prompt: string;
  mode?: Mode;
  preset?: string;
  /** Files, directories or globs. */
  contextFiles?: readonly string[];
  /** How to read context files that are not Unicode. */
  contextEncoding?: string;
  /** False leaves out the summary of the repository. */
  workspace?: boolean;
  profile?: string;
  provider?: string;
  model?: string;
  maxTurns?: number;
  /** Seconds, or a duration such as "10m". */
  timeoutSeconds?: number | string;
  source?: string;
  /** Continues the session of an earlier result. */
  sessionId?: string;
  yolo?: boolean;
  /** Repeating a request with the same key returns the first job or approval, and runs nothing. */
  idempotencyKey?: string;
}

export interface AgentRequest extends Request {
  /** Context from a caller whose files are on another machine. */
  contextText?: readonly { name: string; text: string }[];
}

export interface RunRequest extends Request {
  /** Returns what would be run, and runs nothing. */
  dryRun?: boolean;
  /** Aborting stops Hermes; the result then has the status "cancelled". */
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}

/** Text that survives as an argument and as UTF-8. */
export const sendableText = v.pipe(
  is.text,
  v.check((text) => !/[\0\p{Cs}]/u.test(text), "must not hold NUL characters or half a surrogate pair"),
);

export const promptText = v.pipe(
  sendableText,
  v.check((text) => text.trim() !== "", "is empty: say what Hermes should do"),
  v.check((text) => Buffer.byteLength(text) <= MAX_REQUEST_BYTES, `must be at most ${MAX_REQUEST_BYTES} bytes`),
);

export const observerFields = {
  signal: v.optional(v.instance(AbortSignal, "must be an AbortSignal")),
  onEvent: v.optional(
    v.custom<(event: RunEvent) => void>((value) => typeof value === "function", "must be a function"),
  ),
};

export const idempotencyKey = v.optional(v.pipe(is.nonEmptyText, v.maxLength(255, "must be at most 255 characters")));

const requestFields = {
  prompt: promptText,
  mode: v.optional(is.mode),
  preset: v.optional(is.label),
  contextFiles: v.optional(is.list(is.nonEmptyText)),
  contextEncoding: v.optional(is.encoding),
  workspace: v.optional(is.flag),
  profile: v.optional(is.profile),
  provider: v.optional(is.label),
  model: v.optional(is.label),
  maxTurns: v.optional(is.maxTurns),
  timeoutSeconds: v.optional(is.timeout),
  source: v.optional(is.label),
  sessionId: v.optional(is.label),
  yolo: v.optional(is.flag),
  idempotencyKey,
};

const AN_OBJECT = "must be an object with a prompt";
const submitSchema = v.strictObject(requestFields, AN_OBJECT);
const prepareSchema = v.strictObject(v.omit(submitSchema, ["mode", "sessionId"]).entries, AN_OBJECT);

export const inlineDocument = v.strictObject({
  name: v.pipe(sendableText, v.nonEmpty("must not be empty"), v.maxLength(255, "is too long")),
  text: sendableText,
});
const agentSchema = v.strictObject({ ...requestFields, contextText: v.optional(is.list(inlineDocument)) }, AN_OBJECT);

const runSchema = v.strictObject({ ...requestFields, ...observerFields, dryRun: v.optional(is.flag) }, AN_OBJECT);

export type ValidRequest = v.InferOutput<typeof runSchema> & v.InferOutput<typeof agentSchema>;

export function parseInput<T extends v.GenericSchema>(schema: T, input: unknown): v.InferOutput<T> {
  const checked = check(schema, input);
  if (checked.ok) return checked.value;
  const problems = checked.problems.map(({ text }) => text).join(" ");
  throw new BridgeError("invalid_request", `The request is not valid: ${problems}`, "Correct it and try again.");
}

export function parseRunRequest(input: unknown): ValidRequest {
  return parseInput(runSchema, input);
}

export function parseSubmitRequest(input: unknown): ValidRequest {
  return parseInput(submitSchema, input);
}

export function parsePrepareRequest(input: unknown): ValidRequest {
  return parseInput(prepareSchema, input);
}

export function parseAgentRequest(input: unknown): ValidRequest {
  return parseInput(agentSchema, input);
}
