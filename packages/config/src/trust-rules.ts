import { own } from "@hermes-action/base";
import { type Config, type EffectivePreset, effectivePreset } from "./defaults.js";

/** One value in a project file that differs from the user's. */
export interface Change {
  value: unknown;
  /** What applies without the project file. */
  current: unknown;
  user: Config;
  /** What would apply with all of the project file. */
  merged: Config;
  /** For a key inside a preset, that preset's name. */
  preset: string;
}

/** True when a stranger's file may make the change. */
type Rule = (change: Change) => boolean;

const includesAll = (all: unknown, some: unknown): boolean =>
  Array.isArray(all) && Array.isArray(some) && some.every((item) => all.includes(item));

const harmless: Rule = () => true;
const needsTrust: Rule = () => false;
const onlyOff: Rule = ({ value }) => value === false;
const onlyOn: Rule = ({ value }) => value === true;
const onlyAdding: Rule = ({ value, current }) => includesAll(value, current);
const onlyRemoving: Rule = ({ value, current }) => includesAll(current, value);
const onlyLower: Rule = ({ value, current }) => Number(value) <= Number(current);

/** Whether Hermes can act under this preset with nobody asked. */
function isUnguarded(config: Config, preset: EffectivePreset): boolean {
  return preset.require_approval_for.length === 0 || !preset.enforce_modes || config.policy.yolo;
}

/** Whether a pipeline's step acts under this preset with nobody asked. */
function runsUnderGates({ pipelines = {}, defaults }: Config, name: string): boolean {
  return Object.values(pipelines)
    .flatMap(({ steps }) => steps)
    .some(
      ({ approval, route, preset = defaults.preset }) => approval === "gates" && (route ?? [preset]).includes(name),
    );
}

const isNewPreset: Rule = ({ user, preset }) =>
  own(user.presets, preset) === undefined && !runsUnderGates(user, preset);
const onGuardedPreset: Rule = (change) => {
  const { user, preset } = change;
  return isNewPreset(change) || !(runsUnderGates(user, preset) || isUnguarded(user, effectivePreset(user, preset)));
};

const equallySafeDefault: Rule = ({ value, user, merged }) => {
  const before = effectivePreset(user, user.defaults.preset);
  const after = effectivePreset(merged, String(value));
  return (
    !runsUnderGates(user, user.defaults.preset) &&
    !isUnguarded(user, effectivePreset(user, String(value))) &&
    includesAll(before.read_only_toolsets, after.read_only_toolsets) &&
    after.profile === before.profile &&
    after.provider === before.provider
  );
};

/** Every key's class. One that is missing here needs trust. */
export const TRUST_RULES: Readonly<Record<string, Rule>> = {
  "runtime.adapter": needsTrust,
  "runtime.command": needsTrust,
  "runtime.max_context_bytes": harmless,
  "runtime.timeout_seconds": harmless,
  "runtime.kill_grace_seconds": harmless,
  "runtime.pass_env": onlyRemoving,
  "runtime.endpoints": needsTrust,
  "defaults.mode": ({ value }) => value !== "execute",
  "defaults.preset": equallySafeDefault,
  "defaults.source": harmless,
  "defaults.max_turns": harmless,
  "defaults.profile": needsTrust,
  "presets.*.description": harmless,
  "presets.*.skills": onGuardedPreset,
  "presets.*.toolsets": onGuardedPreset,
  "presets.*.model": onGuardedPreset,
  "presets.*.source": onGuardedPreset,
  "presets.*.max_turns": onGuardedPreset,
  "presets.*.timeout_seconds": onGuardedPreset,
  // These decide who receives the request. A new preset only applies when named, which is no more than a flag.
  "presets.*.profile": isNewPreset,
  "presets.*.provider": isNewPreset,
  "presets.*.approve": ({ value }) => value === "calls",
  "presets.*.require_approval_for": onlyAdding,
  "presets.*.enforce_modes": onlyOn,
  "presets.*.read_only_toolsets": onlyRemoving,
  "policy.yolo": onlyOff,
  "policy.allow_yolo": onlyOff,
  "policy.forward_yolo": onlyOff,
  "policy.require_approval_for": onlyAdding,
  "policy.enforce_modes": onlyOn,
  "policy.read_only_toolsets": onlyRemoving,
  "policy.banned_providers": onlyAdding,
  "context.roots": onlyRemoving,
  "context.workspace": onlyOff,
  "context.encoding": harmless,
  "jobs.max_concurrent": needsTrust,
  "jobs.max_standby": needsTrust,
  "jobs.max_queued": needsTrust,
  "jobs.retention": needsTrust,
  "actions.retention": needsTrust,
  "approvals.channels": onlyRemoving,
  "approvals.ttl": onlyLower,
  "approvals.unattended_ttl": onlyLower,
  "approvals.max_pending": onlyLower,
  "mcp.wait": harmless,
  language: needsTrust,
  timezone: needsTrust,
  "telegram.token_env": needsTrust,
  "telegram.chat_id": needsTrust,
  "telegram.approvers": needsTrust,
  "telegram.api_root": needsTrust,
  "slack.webhook_env": needsTrust,
  "secrets.env_file": needsTrust,
  gate_wait: needsTrust,
  gates: needsTrust,
  "servers.*.reads": needsTrust,
  // A pipeline names commands and directories, can act under gates alone, and sends its answers elsewhere.
  "pipelines.*.description": needsTrust,
  "pipelines.*.steps": needsTrust,
  "pipelines.*.deliver": needsTrust,
  "vault.path": needsTrust,
  "vault.results": needsTrust,
};
