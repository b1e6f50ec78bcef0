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
import type { Consent, Stage } from "@hermes-action/jobs";
import { type Ask, assertNotBanned, decide, decideApproved, type Rules, readNesting } from "@hermes-action/policy";
import { activeProfile } from "@hermes-action/runtime";
import { isAgent, type Scope } from "../scope.js";
import { gatherContext } from "./context.js";
import { planOf } from "./plan.js";
import type { ValidRequest } from "./request.js";
import { routed } from "./routing.js";
import { termsOf } from "./terms.js";

export const DEFAULT_TIMEOUT_SECONDS: Readonly<Record<Mode, number>> = {
  plan: 180,
  draft: 180,
  "request-approval": 600,
  execute: 600,
};

/** How a request is to run: at once in the caller's process, through the queue, or after a person's yes. */
export type Route = "direct" | "queue" | "approval";

export interface Resolved {
  plan: Plan;
  /** Present where the plan leads to an approval or, if it is an execute, must wait for one. */
  consent?: Consent;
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

function consentFor(scope: Scope, preparation: Stage, execution: Stage): Consent {
  // A new session, since a resumed one carries words that the approver never saw. The profile is named, since
  // Hermes' active one can change before the yes.
  const profile = execution.settings.profile ?? activeProfile(scope.env);
  const pin = ({ decision, settings }: Stage): Stage => ({
    decision,
    settings: compact({ ...settings, profile, resume: undefined }),
  });
  return {
    preparation: routed(scope, pin(preparation), "later"),
    execution: routed(scope, pin(execution), "approved"),
    ...termsOf(scope, { unattended: false }),
  };
}

function explain(decision: Decision, { inside }: Ask, rules: Rules, fromSession: boolean): string[] {
  const gate = inside
    ? "a call from inside Hermes always needs approval"
    : `the preset "${rules.preset}" needs approval`;
  const reason = fromSession ? "an approved run cannot resume a session" : gate;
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
export async function resolveRequest(scope: Scope, request: ValidRequest, route: Route): Promise<Resolved> {
  const { config, env } = scope;
  const { inside, depth } = readNesting(env);
  const presetName = request.preset ?? config.defaults.preset;
  const preset = choosePreset(config, presetName);
  const rules = rulesOf(config, presetName, preset);
  const mode = request.mode ?? config.defaults.mode;
  const ask = { request: request.prompt, mode, yolo: request.yolo, inside, direct: route === "direct" };
  const stage = (decision: Decision): Stage => ({
    decision,
    settings: settingsOf(scope, request, preset, decision.mode),
  });
  const preparation = stage({ ...decide({ ...ask, mode: "request-approval" }, rules), requestedMode: mode });
  const consent = (): Consent => consentFor(scope, preparation, stage(decideApproved(ask, rules)));

  // Whatever policy allows, an agent's execute goes to a person. What it takes from a session must be written
  // out as a draft first, since the person cannot see the session.
  const allowed = stage(decide(ask, rules));
  const agentExecutes = isAgent(scope.caller) && allowed.decision.mode === "execute";
  const fromSession = agentExecutes && request.sessionId !== undefined;
  const asksPerson = route === "approval" || (agentExecutes && !fromSession);
  const terms = asksPerson || fromSession || allowed.decision.mode === "request-approval" ? consent() : undefined;
  const chosen =
    asksPerson && terms
      ? terms.execution
      : routed(scope, fromSession ? preparation : allowed, route === "direct" ? "here" : "later");

  assertNotBanned(chosen.settings, config.policy.banned_providers, env);

  const { documents, warnings } = await gatherContext(scope, request, chosen.decision.mode);
  return {
    plan: planOf(chosen, { request: request.prompt, context: documents }),
    consent: terms,
    depth,
    warnings: [...explain(chosen.decision, ask, rules, fromSession), ...scope.warnings, ...warnings],
  };
}
