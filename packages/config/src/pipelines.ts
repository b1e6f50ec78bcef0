import { statSync } from "node:fs";
import { DELIVERY_TARGETS, MERGE_METHODS } from "@hermes-action/base";
import * as v from "valibot";
import { key, section, someOf } from "./shapes.js";
import * as is from "./values.js";

export const DEFAULT_RESULTS_FOLDER = "Hermes/Results";

const MAX_STEPS = 100;

const words = is.matching(/\S/, "must not be empty");
const innerPath = (rule: string): v.GenericSchema<string> => is.matching(/^(?![/~]|(.*\/)?\.\.(\/|$)).+$/, rule);

const step = section({
  name: is.label,
  prompt: words,
  preset: key(is.label, "Unset: defaults.preset."),
  route: key(someOf(is.label), "In place of a preset: the one of these that the step before names."),
  mode: key(is.mode, "Unset: defaults.mode. An execute step prepares and waits for approval."),
  needs: key(is.list(is.label), "The steps whose answers it gets. Unset: the one before it."),
  workdir: key(words, "Where Hermes runs. Unset: where the run was started."),
  timeout_seconds: key(is.timeout, "How long Hermes may take. Unset: as the preset says."),
  approval: key(
    is.oneOf(["person", "gates"]),
    "gates starts an execute step at once, on a profile with the gate hook.",
  ),
  approve: key(
    is.approvalScope,
    "What its yes covers. Unset: a task if it has a check or protect, else as the preset says.",
  ),
  check: key(
    v.union(
      [words, someOf(is.nonEmptyText)],
      "must be a shell command as text, or a program and its arguments as a list",
    ),
    "A command that must pass after an execute step.",
  ),
  protect: key(
    someOf(innerPath("must be a file's name, or its path inside the workdir")),
    "Files that an execute step must not change, create or delete. A bare name counts in every folder.",
  ),
  pull_request: key(
    section({
      merge: key(is.oneOf(MERGE_METHODS), "Then ask a person to merge it, in this way. Unset: nobody is asked."),
    }),
    "The step works on a new branch, and succeeds only once GitHub has its commits as a pull request.",
  ),
});

export const pipeline = section({
  description: key(is.text, "What the pipeline is for."),
  steps: v.pipe(someOf(step), v.maxLength(MAX_STEPS, `must have at most ${MAX_STEPS} steps`)),
  deliver: key(is.list(is.oneOf(DELIVERY_TARGETS)), "Where the final answers are sent."),
});

export const vault = section({
  path: words,
  results: key(
    innerPath("must be a folder inside the vault"),
    `For pipelines' results. Unset: ${DEFAULT_RESULTS_FOLDER}.`,
  ),
});

export type Pipeline = v.InferOutput<typeof pipeline>;
export type PipelineStep = Pipeline["steps"][number];

/** The repository that a preset works in: the one in which its steps open pull requests. */
export function repositoryOf(
  pipelines: Record<string, Pipeline> | undefined,
  ...presets: string[]
): string | undefined {
  const steps = Object.values(pipelines ?? {}).flatMap((pipeline) => pipeline.steps);
  const [only, ...others] = new Set(
    steps.flatMap(
      ({ pull_request, preset = "", workdir }) => (pull_request && presets.includes(preset) && workdir) || [],
    ),
  );
  return only && others.length === 0 && statSync(only, { throwIfNoEntry: false })?.isDirectory() ? only : undefined;
}

/** The names of the steps that one waits for. */
export function needsOf(steps: readonly PipelineStep[], index: number): string[] {
  const before = steps[index - 1];
  return [...new Set(steps[index]?.needs ?? (before ? [before.name] : []))];
}
