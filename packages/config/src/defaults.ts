import { DEFAULT_SOURCE, isRecord, own, RISKS } from "@hermes-action/base";
import type { Layer, Preset } from "./schema.js";

type Filled<Section extends keyof Layer, Optional extends string = never> = NonNullable<Layer[Section]> &
  Required<Omit<NonNullable<Layer[Section]>, Optional>>;

/** The effective configuration: every layer merged over the defaults. */
export interface Config extends Layer {
  runtime: Filled<"runtime", "timeout_seconds">;
  defaults: Filled<"defaults", "profile">;
  presets: Record<string, Preset>;
  policy: Filled<"policy">;
  context: Filled<"context", "encoding">;
  jobs: Filled<"jobs">;
  actions: Filled<"actions">;
  approvals: Filled<"approvals">;
  mcp: Filled<"mcp">;
}

export const DEFAULTS: Config = {
  runtime: {
    adapter: "hermes-cli",
    command: "hermes",
    max_context_bytes: 786_432,
    kill_grace_seconds: 10,
    pass_env: [],
    endpoints: [],
  },
  defaults: { mode: "plan", source: DEFAULT_SOURCE, max_turns: 30, preset: "default" },
  presets: { default: { skills: [], toolsets: [] } },
  policy: {
    yolo: false,
    allow_yolo: true,
    forward_yolo: false,
    require_approval_for: [...RISKS],
    enforce_modes: true,
    read_only_toolsets: ["web", "search", "x_search", "vision", "todo"],
    banned_providers: [],
  },
  context: { roots: [], workspace: true },
  jobs: { max_concurrent: 4, max_standby: 3, max_queued: 1000, retention: 86_400 },
  actions: { retention: 90 * 86_400 },
  approvals: { channels: ["form", "local", "telegram", "console"], ttl: 900, unattended_ttl: 43_200, max_pending: 100 },
  mcp: { wait: 50 },
  gate_wait: 240,
  gates: [],
  pipelines: {},
};

function mergeValues(lower: unknown, upper: unknown): unknown {
  if (!isRecord(lower) || !isRecord(upper)) return upper ?? lower;
  const names = new Set([...Object.keys(lower), ...Object.keys(upper)]);
  return Object.fromEntries([...names].map((name) => [name, mergeValues(own(lower, name), own(upper, name))]));
}

/** Maps merge; lists and single values replace. */
export function merge(config: Config, layer: Layer): Config {
  return mergeValues(config, layer) as Config;
}

export type EffectivePreset = Preset &
  Required<Omit<Preset, "description" | "profile" | "provider" | "model" | "timeout_seconds">>;

/** A preset, with what it leaves open taken from the global settings. */
export function effectivePreset(config: Config, name: string): EffectivePreset {
  const { require_approval_for, enforce_modes, read_only_toolsets } = config.policy;
  const { source, max_turns, profile } = config.defaults;
  return {
    skills: [],
    toolsets: [],
    approve: "calls",
    source,
    max_turns,
    profile,
    timeout_seconds: config.runtime.timeout_seconds,
    require_approval_for,
    enforce_modes,
    read_only_toolsets,
    ...own(config.presets, name),
  };
}
