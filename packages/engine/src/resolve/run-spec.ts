import type { ContextDocument, RunOptions, RunSpec } from "@hermes-action/base";
import { buildEnvelope } from "@hermes-action/envelope";

export function runSpecOf(
  { decision, settings }: RunOptions,
  words: Pick<RunSpec, "request" | "context" | "draft">,
): RunSpec {
  return { ...words, decision, settings, prompt: buildEnvelope({ decision, ...words }) };
}

/** What the caller passed, without what we added. */
export function givenContext({ context }: RunSpec): ContextDocument[] {
  return context.filter(({ kind }) => kind === "file" || kind === "text");
}
