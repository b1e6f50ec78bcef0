import { BridgeError, type RunSpec, toBridgeError } from "@hermes-action/base";
import type { ApprovalSpec } from "@hermes-action/jobs";
import { givenContext, runSpecOf } from "../resolve/run-spec.js";
import { assertCanRunLater, type PreparedRun } from "./prepare.js";
import type { RunOutcome } from "./run-hermes.js";

// A person must be able to read it.
const MAX_DRAFT_BYTES = 256_000;

/** What a yes to a preparation's answer would run. */
export function approvedRun(preparation: RunSpec, approval: ApprovalSpec, answer: string): RunSpec {
  return runSpecOf(approval.execution, {
    request: preparation.request,
    context: givenContext(preparation),
    draft: answer.replace(/\n$/, ""),
  });
}

function faultOf({ stdout, outputTruncated, incomplete }: RunOutcome): string | undefined {
  if (outputTruncated || Buffer.byteLength(stdout) > MAX_DRAFT_BYTES)
    return `its draft has more than ${MAX_DRAFT_BYTES} bytes`;
  if (incomplete || stdout.trim() === "") return "Hermes did not finish a draft";
  return /[\0\p{Cs}]/u.test(stdout) ? "its draft is not text" : undefined;
}

/** Half of the actions must not pass for all of them. */
export function judgeRehearsal(outcome: RunOutcome, hasActions: boolean): RunOutcome {
  if (outcome.status !== "succeeded" || !outcome.incomplete || (outcome.onlySilent && hasActions)) return outcome;
  const error = new BridgeError(
    "preparation_failed",
    "The rehearsal left no approval: Hermes gave up, ran out of turns, or neither acted nor answered.",
    "Read the warnings, and make the request again. Many actions need a higher max_turns.",
  );
  return { ...outcome, status: "failed", exitCode: error.exitCode, error };
}

/** Fails a preparation whose draft is nothing to approve: Hermes exits 0 after giving up, too. */
export async function judgeDraft(
  outcome: RunOutcome,
  { spec, env, runtime }: PreparedRun,
  approval: ApprovalSpec,
  stateDirectory: string,
): Promise<RunOutcome> {
  if (outcome.status !== "succeeded") return outcome;
  try {
    const fault = faultOf(outcome);
    if (fault)
      throw new BridgeError(
        "preparation_failed",
        `The preparation left no approval: ${fault}.`,
        "Make the request again.",
      );
    // With the draft added, the prompt may be more than this Hermes can take.
    if (runtime.name.startsWith("hermes-"))
      await assertCanRunLater(approvedRun(spec, approval, outcome.stdout), env, stateDirectory);
    return outcome;
  } catch (thrown) {
    const error = toBridgeError(thrown);
    return { ...outcome, status: "failed", exitCode: error.exitCode, error };
  }
}
