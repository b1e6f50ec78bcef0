// How our plugin takes part in a run.
import { dirname } from "node:path";
import { BridgeError, configDirectory, type Env, PLUGIN_TOOLSET, toBridgeError } from "@hermes-action/base";
import { loadUserConfig } from "@hermes-action/config";
import type { JobRecord } from "@hermes-action/jobs";
import { NO_MCP } from "@hermes-action/policy";
import { readsConditionally } from "@hermes-action/policy/tools";
import { activeProfile, HermesCli, homeFor, type PluginLink } from "@hermes-action/runtime";
import { isDirectory, mayHandToCodex } from "@hermes-action/runtime/home";
import { hookFault } from "@hermes-action/runtime/hook";
import { installPlugin } from "@hermes-action/runtime/plugin";
import { entryOf } from "../calls/vouch.js";
import type { PreparedRun } from "./prepare.js";

/** These belong to Hermes' own loop, so the plugin cannot stand in for them. */
const LOOP_TOOLSETS = ["todo", "delegation", "memory", "session_search"];

export const pluginMissing = (): BridgeError =>
  new BridgeError(
    "plugin_unavailable",
    "Hermes did not load the hermes-action plugin, so it had nothing to act with, and nothing was done.",
    "Run `hermes-action install hermes`, then `hermes-action doctor`, which says why it does not load.",
  );

function hasForbiddingGates({ spec, env }: PreparedRun): boolean {
  const own = spec.settings.rules?.gates ?? [];
  try {
    return [...own, ...(loadUserConfig(env).config.gates ?? [])].some(({ action }) => action !== "allow");
  } catch {
    // The file that cannot be read may have some.
    return spec.decision.mode === "execute" || own.length > 0;
  }
}

/** Whether a plan or a draft has a server of which only some tools, or some calls, read. */
function needsSifting({ spec: { decision, settings } }: PreparedRun, lacksHook: () => boolean): boolean {
  const toolsets = decision.mode === "execute" ? [] : (decision.toolsets ?? []);
  return (
    toolsets.some((name) => entryOf(settings.rules?.servers, name)) ||
    (toolsets.some(readsConditionally) && lacksHook())
  );
}

/** `guard` fails closed: without the plugin, Hermes has no tool that acts. So it is for wherever a call must not slip by. */
function modeFor(
  { kind }: JobRecord,
  prepared: PreparedRun,
  home: string,
  lacksHook: () => boolean,
): PluginLink["mode"] | undefined {
  if (kind === "commit") return kind;
  if (kind === "rehearsal" || kind === "task" || (hasForbiddingGates(prepared) && lacksHook())) return "guard";
  if (needsSifting(prepared, lacksHook)) return "guard";
  if (prepared.spec.decision.mode === "execute") return "watch";
  // Codex has a shell, whatever toolsets Hermes was given. Only the plugin can keep a plan or a draft from it.
  return mayHandToCodex(home) ? "guard" : undefined;
}

/** By these the program that the plugin talks to finds our store and the user's config. */
export const linkEnvOf = (env: Env, stateDirectory: string): Env => ({
  XDG_STATE_HOME: dirname(stateDirectory),
  XDG_CONFIG_HOME: dirname(configDirectory(env)),
});

/** Puts the plugin in place if the job needs it, and returns the run with its part in it. It throws if that cannot be. */
export function withPlugin(
  job: JobRecord,
  prepared: PreparedRun,
  stateDirectory: string,
  linkCommand: readonly string[],
): { prepared: PreparedRun; warnings: string[] } {
  const { spec, env, runtime, launch } = prepared;
  const { decision, settings } = spec;
  if (!(runtime instanceof HermesCli)) return { prepared, warnings: [] };
  const home = homeFor(env, settings.profile);
  const lacksHook = (): boolean => hookFault(settings.profile ?? activeProfile(env) ?? "default", home) !== undefined;
  const mode = modeFor(job, prepared, home, lacksHook);
  if (!mode) return { prepared, warnings: [] };
  const isShared = launch?.sharedDaemon && mode !== "commit";
  if (isShared && mode === "guard" && lacksHook()) {
    const fix = "Add what `hermes-action gate --print-hook --profile NAME` prints to that profile's config.yaml.";
    const message = "From 0.22 Hermes works in a shared gateway, where only the gate's hook can limit a run's tools.";
    throw new BridgeError("plugin_unavailable", message, fix);
  }

  const warnings: string[] = [];
  try {
    // Hermes says best that a profile does not exist.
    if (isDirectory(home) && installPlugin(home, linkCommand))
      warnings.push(`The hermes-action plugin was put into ${home}. \`hermes-action uninstall hermes\` takes it out.`);
  } catch (error) {
    if (mode !== "watch") throw error;
    warnings.push(toBridgeError(error).message);
  }
  if (isShared) return { prepared, warnings };

  const wanted = settings.rehearsal ? settings.rehearsal.toolsets : decision.toolsets;
  const places = linkEnvOf(env, stateDirectory);
  const link = { mode, toolsets: wanted ?? null, rounds: job.kind === "rehearsal", env: places };
  if (mode === "commit")
    return { prepared: { ...prepared, link, runtime: runtime.committing(job.approvalId ?? "") }, warnings };
  const loop = LOOP_TOOLSETS.filter((toolset) => wanted?.includes(toolset) ?? true);
  const toolsets = mode === "guard" && !settings.rehearsal ? [PLUGIN_TOOLSET, ...loop, NO_MCP] : decision.toolsets;
  return { prepared: { ...prepared, link, toolsets }, warnings };
}
