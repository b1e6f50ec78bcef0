import type { ContextDocument, Plan } from "@hermes-action/base";
import { buildEnvelope } from "@hermes-action/envelope";
import type { Stage } from "@hermes-action/jobs";

export function planOf({ decision, settings }: Stage, content: Pick<Plan, "request" | "context" | "draft">): Plan {
  return { ...content, decision, settings, prompt: buildEnvelope({ decision, ...content }) };
}

/** What the caller passed, without what we added. */
export function givenContext({ context }: Plan): ContextDocument[] {
  return context.filter(({ kind }) => kind === "file" || kind === "text");
}
