// A run keeps the config that it was started with. Today's can forbid more; it can never permit more.

import { unlessFaulty } from "@hermes-action/base";
import { type Config, effectivePreset, loadConfig } from "@hermes-action/config";
import { activeProfile, profileHomes } from "@hermes-action/runtime";
import { hookFault } from "@hermes-action/runtime/hook";
import type { PipelineSnapshot, Step } from "./snapshot.js";

/** Null if it cannot be read just now, as in the middle of an edit. */
export function todaysConfig({ cwd, env, configOrigin }: PipelineSnapshot): Config | null | undefined {
  if (configOrigin === "inline") return undefined;
  return (
    unlessFaulty(() => loadConfig({ cwd, env, ...(configOrigin !== "discovered" && configOrigin) }).config) ?? null
  );
}

export function bansOf(frozen: Config, today: Config | null | undefined): string[] {
  return [...frozen.policy.banned_providers, ...(today?.policy.banned_providers ?? [])];
}

/** Why a step with `approval: gates` must wait for a person all the same. Undefined lets it start. */
export function objectionToGates(
  { caller, pipeline, config, env }: PipelineSnapshot,
  { name }: Step,
  preset: string,
  today: Config | null | undefined,
): string | undefined {
  if (caller.role !== "operator")
    return "the run was started over MCP, from the inbox, by the watchdog or from inside Hermes";
  const stillSaid = today?.pipelines?.[pipeline]?.steps.some((step) => step.name === name && step.approval === "gates");
  if (today !== undefined && !stillSaid) return "the config no longer says so, or cannot be read";
  const profile = effectivePreset(config, preset).profile ?? activeProfile(env);
  const home = profile && profileHomes(env).get(profile);
  if (!profile || !home) return "its Hermes profile was not found";
  const fault = hookFault(profile, home);
  return fault && `the gate hook of the profile "${profile}" is not in place (${fault})`;
}
