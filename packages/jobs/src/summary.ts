import { type Plan, sha256 } from "@hermes-action/base";
import type { Summary } from "./records.js";

export function summarise({ decision, prompt, call, skill }: Plan): Summary {
  return {
    requestedMode: decision.requestedMode,
    effectiveMode: decision.mode,
    presetName: decision.preset,
    detectedRisks: decision.detectedRisks,
    promptFingerprint: sha256(prompt),
    ...(call && { tool: call.tool, gate: call.gate, profile: call.profile }),
    ...(skill && { skill: skill.name, profile: skill.profile }),
  };
}
