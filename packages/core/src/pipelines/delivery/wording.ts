import { shortId, terminalSafe } from "@hermes-action/base";
import type { RunRecord } from "@hermes-action/jobs";
import type { Answer } from "../view.js";

/** One branch may have an answer although another failed, and the reader must know. */
export function headline({ id, pipeline, status, mode, steps }: RunRecord): string {
  const troubled = steps.filter((step) => step.status !== "succeeded" && !step.unneeded);
  const title = `Pipeline ${pipeline} (run ${shortId(id)}) ${status === "succeeded" ? "has finished" : `ended as ${status}`}.`;
  // A draft can read like the report of something that was done.
  const cap = mode === "plan" || mode === "draft" ? [`It was capped at ${mode}, so no step acted.`] : [];
  return [title, ...cap, ...troubled.map((step) => `Step ${step.name}: ${step.status}.`)].join(" ");
}

export function sections(answers: readonly Answer[]): string {
  return answers.map(({ step, text }) => `## ${step}\n\n${text.replace(/^\n+/, "").trimEnd()}`).join("\n\n");
}

export function resultText(run: RunRecord, answers: readonly Answer[]): string {
  return terminalSafe(`${headline(run)}\n\n${sections(answers)}`);
}
