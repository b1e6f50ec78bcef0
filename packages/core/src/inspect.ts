import { compact, type Mode, type Risk } from "@hermes-action/base";
import { effectivePreset } from "@hermes-action/config";
import { isInsideHermes } from "@hermes-action/policy";
import type { RuntimeStatus } from "@hermes-action/runtime";
import { directEnvironment, isAgent, runtimeOf, type Scope } from "./scope.js";
import { VERSION } from "./version.js";

/** A preset as it is configured; what it leaves to the defaults is absent. */
export interface PresetInfo {
  description?: string;
  skills: string[];
  toolsets: string[];
  profile?: string;
  provider?: string;
  model?: string;
  maxTurns?: number;
  source?: string;
  requireApprovalFor?: Risk[];
}

export interface Capabilities {
  bridge: { version: string; transport: string };
  runtime: RuntimeStatus & { adapter: string };
  presets: (PresetInfo & { name: string; approvalRequiredForExecute: boolean })[];
  policy: {
    yoloEnabled: boolean;
    /** With the default preset. */
    approvalRequiredForExecute: boolean;
    defaultMode: Mode;
    defaultPreset: string;
    enforceModes: boolean;
    readOnlyToolsets: string[];
    bannedProviders: string[];
  };
  liveDiscovery: { supported: boolean; reason: string };
}

export function listPresets({ config }: Scope): Record<string, PresetInfo> {
  const entries = Object.entries(config.presets).map(([name, preset]) => {
    const { description, skills = [], toolsets = [], profile, provider, model, source } = preset;
    const limits = { maxTurns: preset.max_turns, source, requireApprovalFor: preset.require_approval_for };
    return [name, compact({ description, skills, toolsets, profile, provider, model, ...limits })];
  });
  // A copy, so that a caller who edits it cannot edit policy.
  return structuredClone(Object.fromEntries(entries));
}

export async function runtimeStatus(scope: Scope): Promise<RuntimeStatus> {
  const runtime = runtimeOf(scope, directEnvironment(scope, 0));
  return (await runtime.status?.()) ?? { command: runtime.name, available: true };
}

export async function capabilities(scope: Scope): Promise<Capabilities> {
  const { config, caller } = scope;
  const inside = isInsideHermes(scope.env);
  const yoloEnabled = config.policy.yolo && config.policy.allow_yolo && !inside;
  const needsApproval = (preset: string): boolean =>
    inside || isAgent(caller) || (!yoloEnabled && effectivePreset(config, preset).require_approval_for.length > 0);
  return {
    bridge: { version: VERSION, transport: caller.transport },
    runtime: { adapter: scope.injectedRuntime?.name ?? config.runtime.adapter, ...(await runtimeStatus(scope)) },
    presets: Object.entries(listPresets(scope)).map(([name, preset]) => ({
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
