import {
  BridgeError,
  compact,
  type Decision,
  type Mode,
  own,
  type Plan,
  type RunSettings,
  suggest,
} from "@hermes-action/base";
import { type Config, type EffectivePreset, effectivePreset } from "@hermes-action/config";
import { buildEnvelope, describeWorkspace, readContext } from "@hermes-action/envelope";
import { type Ask, assertNotBanned, decide, type Rules, readNesting } from "@hermes-action/policy";
import type { Scope } from "../scope.js";
import type { ValidRequest } from "./request.js";

const DEFAULT_TIMEOUT_SECONDS: Readonly<Record<Mode, number>> = {
  plan: 180,
  draft: 180,
  "request-approval": 600,
  execute: 600,
};

export interface Resolved {
  plan: Plan;
  /** How many of our runs lie above the caller. */
  depth: number;
  warnings: string[];
}

function choosePreset(config: Config, name: string): EffectivePreset {
  if (own(config.presets, name)) return effectivePreset(config, name);
  const names = Object.keys(config.presets);
  const hint = names.length > 1 ? suggest(name, names) : "Define it under `presets`; `hermes-action init` writes some.";
  throw new BridgeError("unknown_preset", `There is no preset "${name}".`, hint);
}

function rulesOf({ policy }: Config, name: string, preset: EffectivePreset): Rules {
  return {
    preset: name,
    toolsets: preset.toolsets,
    requireApprovalFor: preset.require_approval_for,
    enforceModes: preset.enforce_modes,
    readOnlyToolsets: preset.read_only_toolsets,
    yolo: policy.yolo,
    allowYolo: policy.allow_yolo,
    forwardYolo: policy.forward_yolo,
  };
}

function settingsOf({ config, cwd }: Scope, request: ValidRequest, preset: EffectivePreset, mode: Mode): RunSettings {
  return compact({
    command: config.runtime.command,
    cwd,
    skills: preset.skills,
    profile: request.profile ?? preset.profile,
    provider: request.provider ?? preset.provider,
    model: request.model ?? preset.model,
    source: request.source ?? preset.source,
    maxTurns: request.maxTurns ?? preset.max_turns,
    resume: request.sessionId,
    timeoutSeconds: request.timeoutSeconds ?? preset.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS[mode],
    killGraceSeconds: config.runtime.kill_grace_seconds,
  });
}

function explain(decision: Decision, { inside }: Ask, rules: Rules): string[] {
  const reason = inside
    ? "a call from inside Hermes always needs approval"
    : `the preset "${rules.preset}" needs approval`;
  const notes = [
    decision.mode !== decision.requestedMode &&
      `Downgraded from execute to request-approval, because ${reason}. Hermes only prepares the action.`,
    rules.yolo && !rules.allowYolo && "policy.yolo has no effect, because policy.allow_yolo is false.",
    decision.enforcement === "prompt-only" &&
      `Hermes has tools that act; only the prompt holds it to ${decision.mode}.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

/** Config and request, through policy, context and envelope, to one frozen plan. It starts nothing. */
export async function resolveRequest(scope: Scope, request: ValidRequest): Promise<Resolved> {
  const { config, cwd, env } = scope;
  const { inside, depth } = readNesting(env);
  const presetName = request.preset ?? config.defaults.preset;
  const preset = choosePreset(config, presetName);
  const rules = rulesOf(config, presetName, preset);
  const ask = {
    request: request.prompt,
    mode: request.mode ?? config.defaults.mode,
    yolo: request.yolo,
    inside,
    direct: true,
  };
  const decision = decide(ask, rules);

  const settings = settingsOf(scope, request, preset, decision.mode);
  // Without a flag, Hermes takes its choice from these variables.
  const { provider = env.HERMES_INFERENCE_PROVIDER, model = env.HERMES_INFERENCE_MODEL } = settings;
  assertNotBanned({ provider, model }, config.policy.banned_providers);

  const encoding = request.contextEncoding ?? config.context.encoding;
  const maxBytes = config.runtime.max_context_bytes;
  const { documents, warnings } = await readContext(request.contextFiles ?? [], { cwd, env, encoding, maxBytes });
  const wantsWorkspace = decision.mode !== "execute" && config.context.workspace && request.workspace !== false;
  const workspace = wantsWorkspace ? describeWorkspace(cwd, env, encoding) : undefined;

  const parts = { decision, request: request.prompt, context: workspace ? [...documents, workspace] : documents };
  return {
    plan: { ...parts, prompt: buildEnvelope(parts), settings },
    depth,
    warnings: [...explain(decision, ask, rules), ...scope.warnings, ...warnings],
  };
}
