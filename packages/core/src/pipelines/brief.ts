// What a run is started with. It is stored as JSON until the run ends, so a change here is a change of format.
import type { Env, Mode } from "@hermes-action/base";
import { type Config, DEFAULTS, needsOf, type Pipeline, type PipelineStep } from "@hermes-action/config";
import type { JobRecord, Store } from "@hermes-action/jobs";
import { readNesting } from "@hermes-action/policy";
import { baseUrl } from "@hermes-action/runtime";
import { freezeSurroundings } from "../resolve/surroundings.js";
import type { Scope } from "../scope.js";

export interface Document {
  name: string;
  text: string;
}

/** A step with nothing left to defaults. Its mode is the one after the cap. */
export type Step = PipelineStep & { needs: string[]; mode: Mode };

/** The submitter, as far as the worker needs to stand in for them. It holds names of secrets, never values. */
export interface Brief extends Pick<Scope, "cwd" | "principal" | "ownSecrets" | "policySource"> {
  pipeline: string;
  steps: Step[];
  /** The input and the context, which every step gets. */
  documents: Document[];
  config: Config;
  env: Env;
  transport: Scope["caller"]["transport"];
  /** Whether the operator started it, so that `approval: gates` may apply. */
  byOperator: boolean;
  /** Whether `cwd` is a place that the submitter works in, and so worth describing to Hermes. */
  workspace: boolean;
}

const STRENGTH: readonly Mode[] = ["plan", "draft", "request-approval", "execute"];

function capped(mode: Mode, cap: Mode = "execute"): Mode {
  return STRENGTH.indexOf(mode) > STRENGTH.indexOf(cap) ? cap : mode;
}

export interface Order {
  name: string;
  documents: Document[];
  mode?: Mode;
  /** Set where nobody asked for this very run. */
  from?: string;
}

/** Without what no step needs, and without any password in an address: one that has it is not used anyway. */
function storable({ runtime, telegram, ...config }: Config): Config {
  return {
    ...config,
    runtime: { ...runtime, endpoints: runtime.endpoints.map((entry) => ({ ...entry, url: baseUrl(entry.url) ?? "" })) },
    telegram: telegram && { ...telegram, api_root: undefined },
    gates: [],
    pipelines: {},
  };
}

export function briefFor(scope: Scope, { steps }: Pipeline, { name, documents, mode, from }: Order): Brief {
  const { config, cwd, principal, ownSecrets, policySource, caller } = scope;
  const { inside, depth } = readNesting(scope.env);
  const isOperators = from === undefined && ["cli", "library"].includes(caller.transport);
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
    env: { ...freezeSurroundings(scope, depth).env, ...(depth > 0 && { HERMES_ACTION_DEPTH: String(depth) }) },
    ...{ cwd, principal, ownSecrets, policySource },
    transport: caller.transport,
    byOperator: isOperators && !inside,
    workspace: isOperators || caller.transport === "mcp-stdio",
  };
}

/** Whether a running job does a step that has a check or protected files. */
export function isCheckedStep({ runs }: Store, { runId, origin }: JobRecord): boolean {
  const steps = runId === undefined ? [] : (runs.content.brief<Brief>(runId)?.steps ?? []);
  return steps.some(({ name, check, protect }) => name === origin.pipeline?.step && (check ?? protect) !== undefined);
}

/** The submitter's scope again, in whichever process resolves a step. */
export function scopeOf(brief: Brief, closing: AbortSignal): Scope {
  const { cwd, env, principal, ownSecrets, policySource, transport } = brief;
  return {
    // A later release may have added sections.
    config: { ...DEFAULTS, ...brief.config },
    files: [],
    warnings: [],
    ...{ cwd, env, principal, ownSecrets, policySource, closing },
    caller: { transport } as Scope["caller"],
    channel: "local",
  };
}
