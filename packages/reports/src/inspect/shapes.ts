// The table's schemas that are not about jobs, approvals or runs.
import { type Check as CheckLine, isRecord, MODES, PROFILE_NAME, RISKS } from "@hermes-action/base";
import { values as is } from "@hermes-action/config";
import type { Gate as GateRule } from "@hermes-action/policy";
import * as v from "valibot";

const optionalText = v.optional(v.string());
const texts = v.array(v.string());

export const whole = is.count(0, Number.MAX_SAFE_INTEGER);

export const hookProfile = v.pipe(
  is.text,
  v.regex(
    PROFILE_NAME,
    "must name the Hermes profile; `hermes-action gate --print-hook --profile NAME` prints the entry",
  ),
);

/** As in the config. */
export const Gate = v.custom<GateRule>(isRecord);

export const Check: v.GenericSchema<CheckLine> = v.object({
  id: v.string(),
  status: v.picklist(["pass", "warn", "fail"]),
  detail: v.string(),
});

export const PipelineInfo = v.object({ name: v.string(), description: optionalText, steps: texts, deliver: texts });
export type PipelineInfo = v.InferOutput<typeof PipelineInfo>;

/** A preset as it is configured; what it leaves to the defaults is absent. */
export const PresetInfo = v.object({
  description: optionalText,
  skills: texts,
  toolsets: texts,
  profile: optionalText,
  provider: optionalText,
  model: optionalText,
  maxTurns: v.optional(v.number()),
  source: optionalText,
  requireApprovalFor: v.optional(v.array(v.picklist(RISKS))),
});
export type PresetInfo = v.InferOutput<typeof PresetInfo>;

export const RuntimeStatus = v.object({
  command: v.string(),
  available: v.boolean(),
  version: optionalText,
  error: optionalText,
});

export const Capabilities = v.object({
  bridge: v.object({ version: v.string(), transport: v.string() }),
  runtime: v.object({ adapter: v.string(), ...RuntimeStatus.entries }),
  presets: v.array(v.object({ name: v.string(), ...PresetInfo.entries, approvalRequiredForExecute: v.boolean() })),
  policy: v.object({
    yoloEnabled: v.boolean(),
    /** With the default preset. */
    approvalRequiredForExecute: v.boolean(),
    defaultMode: v.picklist(MODES),
    defaultPreset: v.string(),
    enforceModes: v.boolean(),
    readOnlyToolsets: texts,
    bannedProviders: texts,
  }),
  liveDiscovery: v.object({ supported: v.boolean(), reason: v.string() }),
});
export type Capabilities = v.InferOutput<typeof Capabilities>;

export const AgentSettings = v.object({
  /** How long a call may wait for its job. */
  waitSeconds: v.number(),
  /** False if a preset declares a toolset that acts to be read-only, or this Hermes or an endpoint may let others through. */
  plansAreReadOnly: v.boolean(),
  hasPipelines: v.boolean(),
});
export type AgentSettings = v.InferOutput<typeof AgentSettings>;

export const ToolReport = v.object({
  profile: v.string(),
  /** Whether each MCP server is connected. */
  servers: v.record(v.string(), v.boolean()),
  tools: v.array(
    v.object({
      /** As Hermes names it. `tool` is as its server does. */
      name: v.string(),
      toolset: v.string(),
      server: optionalText,
      tool: optionalText,
      effect: v.picklist(["read", "act"]),
      /** In a rehearsal, for a call whose arguments change nothing about it. */
      verdict: v.picklist(["pass", "record", "hold", "block", "needs-task"]),
      source: v.picklist(["gate", "table", "catalogue", "annotation", "config", "unknown"]),
      gate: optionalText,
      /** The gates that come first, for some arguments. */
      conditionalGates: texts,
    }),
  ),
  warnings: texts,
});
export type ToolReport = v.InferOutput<typeof ToolReport>;
