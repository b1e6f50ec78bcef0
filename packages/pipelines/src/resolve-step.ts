import { statSync } from "node:fs";
import {
  BridgeError,
  clipToBytes,
  compact,
  findProgram,
  findRepositoryRoot,
  hasCode,
  type RunOptions,
  type StepCheck,
} from "@hermes-action/base";
import type { Config } from "@hermes-action/config";
import { approvalPolicyOf, type Context, type Refused, resolveJob, withStepRules } from "@hermes-action/engine";
import { parseInput, Request } from "@hermes-action/engine/request";
import type { JobSpec } from "@hermes-action/jobs";
import { routingRule } from "./route.js";
import { contextOf, type Document, type PipelineSnapshot, type Step } from "./snapshot.js";
import { bansOf, objectionToGates, todaysConfig } from "./trust.js";

const ON_A_BRANCH =
  "You are on a new branch. Stay on it, and commit all your work. Do not push, and open no pull request: both are done for you afterwards. The first commit's subject becomes its title, and the rest of the messages its description.";

export interface StepOptions {
  step: Step;
  preset: string;
  handOffs: readonly Document[];
  /** It is resolved only to learn whether it would be refused. */
  validating?: boolean;
}

/** No step gets yolo. Only one under gates runs with a preset that is trusted, which policy may still overrule. */
function configFor(config: Config, { step, preset }: StepOptions, underGates: boolean, banned: string[]): Config {
  // An API server works in its own directory, and under whatever hooks it was started with.
  const isLocal = underGates || step.workdir !== undefined || checkOf(step) !== undefined;
  const own = config.presets[preset];
  // What is checked afterwards is coding, which cannot be listed beforehand.
  const approve = step.approve ?? (checkOf(step) ? "task" : own?.approve) ?? "calls";
  return {
    ...config,
    runtime: isLocal ? { ...config.runtime, adapter: "hermes-cli" } : config.runtime,
    policy: { ...config.policy, yolo: false, banned_providers: banned },
    presets: { ...config.presets, [preset]: { ...own, approve, ...(underGates && { require_approval_for: [] }) } },
  };
}

function workdirOf({ cwd, pipeline }: PipelineSnapshot, { name, workdir }: Step): string {
  if (statSync(workdir ?? cwd, { throwIfNoEntry: false })?.isDirectory()) return workdir ?? cwd;
  throw new BridgeError(
    "invalid_config",
    `The step "${name}" of the pipeline "${pipeline}" works in ${workdir ?? cwd}, which is not a directory.`,
    "Set the step's workdir in the config to the directory that it should work in.",
  );
}

/** Otherwise the steps before it, and a person's yes, would be spent first. */
function assertCanPublish({ env, pipeline }: PipelineSnapshot, { name }: Step, workdir: string): void {
  const subject = `The step "${name}" of the pipeline "${pipeline}" ends in a pull request`;
  if (!findRepositoryRoot(workdir))
    throw new BridgeError(
      "invalid_config",
      `${subject}, but ${workdir} is in no git repository.`,
      "Correct its workdir.",
    );
  if (!findProgram("gh", env))
    throw new BridgeError(
      "invalid_config",
      `${subject}, but gh is not on PATH.`,
      "Install GitHub's gh, and run `gh auth login`. On a host, then run `host apply`.",
    );
}

function promptFor({ steps }: PipelineSnapshot, step: Step): string {
  const protection =
    step.protect &&
    `These files must stay exactly as they are, present or absent, and this is checked: ${step.protect.join(", ")}`;
  const rules = [protection, step.pull_request && step.mode === "execute" && ON_A_BRANCH, routingRule(steps, step)];
  return withStepRules(
    step.prompt.trimEnd(),
    rules.filter((rule) => typeof rule === "string"),
  );
}

function checkOf({ check, protect, pull_request: pullRequest }: Step): StepCheck | undefined {
  return check || protect || pullRequest ? compact({ command: check, protect, pullRequest }) : undefined;
}

/** The check is frozen with the execute, so the approver sees it and a revision keeps it. */
function withCheck<T extends RunOptions>(run: T, check: StepCheck | undefined): T {
  // An `allow` gate lets a rehearsal write too.
  if (check?.protect && run.settings.rehearsal)
    return { ...run, settings: { ...run.settings, check: { protect: check.protect } } };
  return check && run.decision.mode === "execute" ? { ...run, settings: { ...run.settings, check } } : run;
}

function tooMuch(error: unknown, { name }: Step): unknown {
  if (!hasCode(error, "context_too_large")) return error;
  return new BridgeError(
    error.code,
    `The step "${name}" cannot be handed all that it needs, and nothing is ever cut. ${error.message}`,
    "Give less input, have the steps before it answer more briefly, or raise runtime.max_context_bytes if that is the limit.",
  );
}

/** A step's prompt is the same in every run, so it is the input that tells runs apart. */
function titleFor({ pipeline, documents }: PipelineSnapshot, step: Step): string {
  const input = documents.find(({ name }) => name === "input")?.text.trim();
  return `${pipeline} / ${step.name}${input ? `: ${clipToBytes(input, 500)}` : ""}`;
}

/** Takes one step through the path of every queued request. */
export async function resolveStep(
  snapshot: PipelineSnapshot,
  options: StepOptions,
  target: Refused,
  call: Pick<Context, "signal" | "store">,
): Promise<JobSpec> {
  const { step, preset, handOffs, validating } = options;
  const own = contextOf(snapshot, call);
  const today = validating ? undefined : todaysConfig(snapshot);
  const wantsGates = step.approval === "gates" && step.mode === "execute";
  const objection = wantsGates ? objectionToGates(snapshot, step, preset, today) : undefined;
  const underGates = wantsGates && !objection;
  const config = configFor(own.config, options, underGates, bansOf(own.config, today));
  const context = { ...own, config, cwd: workdirOf(snapshot, step) };
  if (validating && step.pull_request && step.mode === "execute") assertCanPublish(snapshot, step, context.cwd);
  const request = parseInput(Request, {
    prompt: promptFor(snapshot, step),
    title: titleFor(snapshot, step),
    mode: step.mode === "execute" && !underGates ? "request-approval" : step.mode,
    preset,
    timeoutSeconds: step.timeout_seconds,
    contextText: [...snapshot.documents, ...handOffs],
    workspace: !validating && (snapshot.workspace || step.workdir !== undefined),
  });
  const spec = await resolveJob(context, request, "queue", target).catch((error: unknown) => {
    throw tooMuch(error, step);
  });

  const check = checkOf(step);
  const { run, approval, warnings } = spec;
  const policy = approval && approvalPolicyOf(context, { unattended: true });
  return {
    ...spec,
    run: withCheck(run, check),
    policy: policy ?? spec.policy,
    approval: approval &&
      policy && {
        policy,
        preparation: withCheck(approval.preparation, check),
        execution: withCheck(approval.execution, check),
      },
    warnings: objection
      ? [`This step needs a person despite "approval: gates", because ${objection}.`, ...warnings]
      : warnings,
  };
}
