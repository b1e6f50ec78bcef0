import { BridgeError, type Plan, toBridgeError } from "@hermes-action/base";
import type { Consent } from "@hermes-action/jobs";
import { givenContext, planOf } from "../resolve/plan.js";
import { assignAhead } from "./assign.js";
import type { Ending } from "./carry-out.js";
import { type Assignment, describeLaunch } from "./launch.js";

// A person must be able to read it.
const MAX_DRAFT_BYTES = 256_000;

/** What a yes to a preparation's answer would run. */
export function planToApprove(preparation: Plan, consent: Consent, answer: string): Plan {
  return planOf(consent.execution, {
    request: preparation.request,
    context: givenContext(preparation),
    draft: answer.replace(/\n$/, ""),
  });
}

function faultOf({ stdout, outputTruncated, incomplete }: Ending): string | undefined {
  if (outputTruncated || Buffer.byteLength(stdout) > MAX_DRAFT_BYTES)
    return `its draft has more than ${MAX_DRAFT_BYTES} bytes`;
  if (incomplete || stdout.trim() === "") return "Hermes did not finish a draft";
  return /[\0\p{Cs}]/u.test(stdout) ? "its draft is not text" : undefined;
}

/** Fails a preparation whose draft is nothing to approve: Hermes exits 0 after giving up, too. */
export async function judgeDraft(
  ending: Ending,
  { plan, env }: Assignment,
  consent: Consent,
  stateDirectory: string,
): Promise<Ending> {
  if (ending.status !== "succeeded") return ending;
  try {
    const fault = faultOf(ending);
    if (fault)
      throw new BridgeError(
        "preparation_failed",
        `The preparation left no approval: ${fault}.`,
        "Make the request again.",
      );
    // With the draft added, the prompt may be more than this Hermes can take.
    await describeLaunch(await assignAhead(planToApprove(plan, consent, ending.stdout), env, stateDirectory));
    return ending;
  } catch (thrown) {
    const error = toBridgeError(thrown);
    return { ...ending, status: "failed", exitCode: error.exitCode, error };
  }
}
