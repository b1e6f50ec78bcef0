// What a run is started with. It is stored as JSON until the run ends, so a change here needs a migration.
import { ConfigOrigin, isRecord, MODES, type Mode } from "@hermes-action/base";
import { type Config, DEFAULTS, needsOf, type Pipeline, type PipelineStep } from "@hermes-action/config";
import { type ConfigContext, type Context, captureEnvironment, ROLES, VIAS } from "@hermes-action/engine";
import { readNesting } from "@hermes-action/policy";
import { baseUrl } from "@hermes-action/runtime";
import * as v from "valibot";

const Document = v.object({ name: v.string(), text: v.string() });
export type Document = v.InferOutput<typeof Document>;

/** A step with nothing left to defaults. Its mode is the one after the cap. */
export type Step = PipelineStep & { needs: string[]; mode: Mode };

// A step and the config are as their own schemas left them, which cannot be applied a second time.
const storedStep = v.looseObject({
  name: v.string(),
  prompt: v.string(),
  needs: v.array(v.string()),
  mode: v.picklist(MODES),
});

/** The submitter, as far as the worker needs to stand in for them. It holds names of secrets, never values. */
export const PipelineSnapshot = v.object({
  pipeline: v.string(),
  steps: v.array(v.custom<Step>((step) => v.is(storedStep, step))),
  /** The input and the context, which every step gets. */
  documents: v.array(Document),
  config: v.custom<Config>((config) => isRecord(config) && Object.values(config).length > 0),
  configOrigin: ConfigOrigin,
  caller: v.object({ id: v.string(), role: v.picklist(ROLES), via: v.picklist(VIAS), label: v.optional(v.string()) }),
  cwd: v.string(),
  env: v.record(v.string(), v.optional(v.string())),
  ownSecrets: v.array(v.string()),
  /** Whether `cwd` is a place that the submitter works in, and so worth describing to Hermes. */
  workspace: v.boolean(),
});
export type PipelineSnapshot = v.InferOutput<typeof PipelineSnapshot>;

export interface StartOptions {
  name: string;
  documents: Document[];
  /** No step gets a stronger mode. */
  mode?: Mode;
}

function capped(mode: Mode, cap: Mode = "execute"): Mode {
  return MODES.indexOf(mode) > MODES.indexOf(cap) ? cap : mode;
}

/** Without what no step needs, and without any password in an address: one that has it is not used anyway. */
function storable({ runtime, telegram, ...config }: Config): Config {
  return {
    ...config,
    runtime: { ...runtime, endpoints: runtime.endpoints.map((entry) => ({ ...entry, url: baseUrl(entry.url) ?? "" })) },
    telegram: telegram && { ...telegram, api_root: undefined },
    pipelines: {},
  };
}

export function takeSnapshot(
  context: ConfigContext,
  { steps }: Pipeline,
  { name, documents, mode }: StartOptions,
): PipelineSnapshot {
  const { config, cwd, ownSecrets, configOrigin, caller } = context;
  const { depth } = readNesting(context.env);
  return {
    pipeline: name,
    steps: steps.map((step, index) => ({
      ...step,
      preset: step.route ? undefined : (step.preset ?? config.defaults.preset),
      needs: needsOf(steps, index),
      mode: capped(step.mode ?? config.defaults.mode, mode),
    })),
    documents,
    config: storable(config),
    env: { ...captureEnvironment(context, depth).env, ...(depth > 0 && { HERMES_ACTION_DEPTH: String(depth) }) },
    ...{ cwd, caller, ownSecrets, configOrigin },
    workspace: caller.role !== "automation" && caller.via !== "mcp-http",
  };
}

/** The submitter's context again, in whichever process resolves a step. */
export function contextOf(
  snapshot: PipelineSnapshot,
  { signal, store }: Pick<Context, "signal" | "store">,
): ConfigContext {
  const { cwd, env, caller, ownSecrets, configOrigin } = snapshot;
  // A later release may have added sections.
  const config = { ...DEFAULTS, ...snapshot.config };
  return { config, files: [], warnings: [], cwd, env, caller, ownSecrets, configOrigin, signal, store };
}
