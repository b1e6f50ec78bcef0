import { invalidRequest, type RunEvent } from "@hermes-action/base";
import { check } from "@hermes-action/config";
import type { Client, Output } from "@hermes-action/core/internal";
import * as v from "valibot";
import type { Form, FormAnswer } from "./confirmation.js";

export type Settings = Output<"agentSettings">;

/** One call of a tool, free of any SDK. */
export interface Call {
  /** Calls as the agent. */
  client: Client;
  /** Calls as the person who has confirmed a form. */
  approver(): Client;
  /** As the MCP client gives it. */
  clientName?: string;
  /** The signal aborts when the question has become pointless. */
  showForm(form: Form, signal: AbortSignal): Promise<FormAnswer>;
  /** `mcp.wait`. */
  waitSeconds: number;
  /** Aborts when the caller no longer waits: it cancelled, or the connection is ending. */
  signal: AbortSignal;
  /** What is left of `mcp.wait`. */
  secondsLeft(): number;
  onEvent(event: RunEvent): void;
  /** Whether the last event was that Hermes waits for a yes to a call. */
  holdsCommand(): boolean;
  /** Names the job, or the pipeline's run, that is to be cancelled if the call is. */
  owns(id: string, kind?: "job" | "run"): void;
}

export interface Reply {
  /** Clients show a model only this, so it holds all that the model must know. */
  data: object;
  failed?: boolean;
  /** For clients that read only text. Without it, the data as JSON. */
  text?: string[];
}

export interface Hints {
  readOnlyHint: boolean;
  destructiveHint: boolean;
  idempotentHint: boolean;
  openWorldHint: boolean;
}

export const READS: Hints = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
export const ACTS: Hints = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };
export const STOPS: Hints = { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false };

interface Declaration<Input extends v.ObjectEntries> {
  name: string;
  description: string;
  input: Input;
  output: v.ObjectEntries;
  /** The worst case. The settings are missing when the config cannot be read. */
  hints: Hints | ((settings: Settings | undefined) => Hints);
  /** Without it, the tool is always listed. */
  isOffered?(settings: Settings): boolean;
  run(args: v.InferOutput<v.StrictObjectSchema<Input, undefined>>, call: Call): Promise<Reply>;
}

export interface Tool extends Pick<Declaration<v.ObjectEntries>, "name" | "description" | "isOffered"> {
  input: v.GenericSchema;
  output: v.GenericSchema;
  hints(settings: Settings | undefined): Hints;
  /** Validates the arguments, and returns what runs the tool with them. */
  accept(args: unknown): (call: Call) => Promise<Reply>;
}

export function defineTool<Input extends v.ObjectEntries>(declaration: Declaration<Input>): Tool {
  const { name, hints, run } = declaration;
  const input = v.strictObject(declaration.input);
  return {
    ...declaration,
    input,
    // Every field is optional, because clients check a failure's content against the same schema.
    output: v.partial(v.looseObject(declaration.output)),
    hints: (settings) => (typeof hints === "function" ? hints(settings) : hints),
    accept(args) {
      const checked = check(input, args ?? {});
      if (checked.ok) return (call) => run(checked.value, call);
      const problems = checked.problems.map(({ text }) => text).join(" ");
      const names = Object.keys(declaration.input).join(", ") || "no arguments";
      throw invalidRequest(`The arguments are not valid: ${problems}`, `Nothing ran. ${name} takes ${names}.`);
    },
  };
}
