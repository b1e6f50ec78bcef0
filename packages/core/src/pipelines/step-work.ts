import { statSync } from "node:fs";
import { BridgeError, compact, type Plan, type StepCheck } from "@hermes-action/base";
import type { Config } from "@hermes-action/config";
import type { Stage, Work } from "@hermes-action/jobs";
import type { Subject } from "../record/audit.js";
import { parseAgentRequest } from "../resolve/request.js";
import { termsOf } from "../resolve/terms.js";
import { resolveWork } from "../run/queue.js";
import { type Brief, type Document, type Step, scopeOf } from "./brief.js";
import { routingRule } from "./route.js";
import { bansOf, objectionToGates, todaysConfig } from "./trust.js";

export interface StepOrder {
  step: Step;
  preset: string;
  handOffs: readonly Document[];
  /** It is resolved only to learn whether it would be refused. */
  rehearsal?: boolean;
}

/** No step gets yolo. Only one under gates runs with a preset that is trusted, which policy may still overrule. */
function configFor(config: Config, { step, preset }: StepOrder, underGates: boolean, banned: string[]): Config {
  // An API server works in its own directory, and under whatever hooks it was started with.
  const isLocal = underGates || step.workdir !== undefined || checkOf(step) !== undefined;
  return {
    ...config,
    runtime: isLocal ? { ...config.runtime, adapter: "hermes-cli" } : config.runtime,
    policy: { ...config.policy, yolo: false, banned_providers: banned },
    presets: underGates
      ? { ...config.presets, [preset]: { ...config.presets[preset], require_approval_for: [] } }
      : config.presets,
  };
}

function workdirOf({ cwd, pipeline }: Brief, { name, workdir }: Step): string {
  if (statSync(workdir ?? cwd, { throwIfNoEntry: false })?.isDirectory()) return workdir ?? cwd;
  throw new BridgeError(
    "invalid_config",
    `The step "${name}" of the pipeline "${pipeline}" works in ${workdir ?? cwd}, which is not a directory.`,
    "Set the step's workdir in the config to the directory that it should work in.",
  );
}

function promptFor({ steps }: Brief, step: Step): string {
  const protection =
    step.protect &&
    `These files must stay exactly as they are, present or absent, and this is checked: ${step.protect.join(", ")}`;
  return [step.prompt.trimEnd(), protection, routingRule(steps, step)].filter(Boolean).join("\n\n");
}

function checkOf({ check, protect }: Step): StepCheck | undefined {
  return check || protect ? compact({ command: check, protect }) : undefined;
}

/** The check is frozen with the execute, so the approver sees it and a revision keeps it. */
function withCheck<T extends Stage | Plan>(stage: T, check: StepCheck | undefined): T {
  return check && stage.decision.mode === "execute" ? { ...stage, settings: { ...stage.settings, check } } : stage;
}

function tooMuch(error: unknown, { name }: Step): unknown {
  if (!(error instanceof BridgeError) || error.code !== "context_too_large") return error;
  return new BridgeError(
    error.code,
    `The step "${name}" cannot be handed all that it needs, and nothing is ever cut. ${error.message}`,
    "Give less input, have the steps before it answer more briefly, or raise runtime.max_context_bytes if that is the limit.",
  );
}

/** Takes one step through the path of every queued request. */
export async function resolveStep(
  brief: Brief,
  order: StepOrder,
  subject: Subject,
  signal: AbortSignal,
): Promise<Work> {
  const { step, preset, handOffs, rehearsal } = order;
  const own = scopeOf(brief, signal);
  const today = rehearsal ? undefined : todaysConfig(brief);
  const wantsGates = step.approval === "gates" && step.mode === "execute";
  const objection = wantsGates ? objectionToGates(brief, step, preset, today) : undefined;
  const underGates = wantsGates && !objection;
  const config = configFor(own.config, order, underGates, bansOf(own.config, today));
  const scope = { ...own, config, cwd: workdirOf(brief, step) };
  const request = parseAgentRequest({
    prompt: promptFor(brief, step),
    mode: step.mode === "execute" && !underGates ? "request-approval" : step.mode,
    preset,
    timeoutSeconds: step.timeout_seconds,
    contextText: [...brief.documents, ...handOffs],
    workspace: !rehearsal && (brief.workspace || step.workdir !== undefined),
  });
  const work = await resolveWork(scope, request, "queue", subject).catch((error: unknown) => {
    throw tooMuch(error, step);
  });

  const check = checkOf(step);
  const { consent, warnings } = work;
  return {
    ...work,
    plan: withCheck(work.plan, check),
    consent: consent && {
      ...consent,
      ...termsOf(scope, { unattended: true }),
      execution: withCheck(consent.execution, check),
    },
    warnings: objection
      ? [`This step needs a person despite "approval: gates", because ${objection}.`, ...warnings]
      : warnings,
  };
}
