import { existsSync } from "node:fs";
import { compact, stateDirectory, storePath, VERSION } from "@hermes-action/base";
import { effectivePreset } from "@hermes-action/config";
import type { ConfigContext, Context } from "@hermes-action/engine/context";
import { directEnvironment, hermesCli } from "@hermes-action/engine/hermes";
import { isInsideHermes } from "@hermes-action/policy";
import type { RuntimeStatus } from "@hermes-action/runtime";
import type { Capabilities, PipelineInfo, PresetInfo } from "./shapes.js";

export function listPresets({ config }: ConfigContext): Record<string, PresetInfo> {
  const entries = Object.entries(config.presets).map(([name, preset]) => {
    const { description, skills = [], toolsets = [], profile, provider, model, source } = preset;
    const limits = { maxTurns: preset.max_turns, source, requireApprovalFor: preset.require_approval_for };
    return [name, compact({ description, skills, toolsets, profile, provider, model, ...limits })];
  });
  // A copy, so that a caller who edits it cannot edit policy.
  return structuredClone(Object.fromEntries(entries));
}

export async function runtimeStatus(context: ConfigContext): Promise<RuntimeStatus> {
  const runtime = context.injectedRuntime ?? hermesCli(context, directEnvironment(context, 0));
  return (await runtime.status?.()) ?? { command: runtime.name, available: true };
}

export async function capabilities(context: ConfigContext): Promise<Capabilities> {
  const { config, caller } = context;
  const inside = isInsideHermes(context.env);
  const yoloEnabled = config.policy.yolo && config.policy.allow_yolo && !inside;
  const needsApproval = (preset: string): boolean =>
    inside ||
    caller.role === "agent" ||
    (!yoloEnabled && effectivePreset(config, preset).require_approval_for.length > 0);
  return {
    bridge: { version: VERSION, transport: caller.via },
    runtime: { adapter: context.injectedRuntime?.name ?? config.runtime.adapter, ...(await runtimeStatus(context)) },
    presets: Object.entries(listPresets(context)).map(([name, preset]) => ({
      name,
      ...preset,
      approvalRequiredForExecute: needsApproval(name),
    })),
    policy: {
      yoloEnabled,
      approvalRequiredForExecute: needsApproval(config.defaults.preset),
      defaultMode: config.defaults.mode,
      defaultPreset: config.defaults.preset,
      enforceModes: config.policy.enforce_modes,
      readOnlyToolsets: [...config.policy.read_only_toolsets],
      bannedProviders: [...config.policy.banned_providers],
    },
    liveDiscovery: {
      supported: false,
      reason: "Hermes is not asked for its skills or tools; only what is configured is listed.",
    },
  };
}

export function listPipelines({ config }: ConfigContext): PipelineInfo[] {
  return Object.entries(config.pipelines ?? {}).map(([name, { description, steps, deliver = [] }]) =>
    compact({ name, description, steps: steps.map((step) => step.name), deliver }),
  );
}

/** Opening the store recovers it. A fault of the store is for the methods that need it to report. */
export async function recoverIfStored(context: Context): Promise<null> {
  if (existsSync(storePath(stateDirectory(context.env)))) await context.store().catch(() => {});
  return null;
}
