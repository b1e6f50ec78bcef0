import { Labels, type RunSpec, sha256 } from "@hermes-action/base";
import * as v from "valibot";

/** What may be known of a request once its content is erased. It goes into each of its audit events. */
export const Summary = v.object({
  ...Labels.entries,
  promptFingerprint: v.string(),
  /** For a tool call or a dangerous command. */
  tool: v.optional(v.string()),
  gate: v.optional(v.string()),
  profile: v.optional(v.string()),
  /** For a change to a skill, with `profile`. */
  skill: v.optional(v.string()),
});
export type Summary = v.InferOutput<typeof Summary>;

export function summarise({ decision, prompt }: RunSpec): Summary {
  return {
    requestedMode: decision.requestedMode,
    effectiveMode: decision.mode,
    presetName: decision.preset,
    detectedRisks: decision.detectedRisks,
    promptFingerprint: sha256(prompt),
  };
}
