import { BridgeError, toBridgeError, visibleLine } from "@hermes-action/base";
import { cancellation, carryOut, type Ending, failure } from "../run/carry-out.js";
import type { Assignment } from "../run/launch.js";
import { checkFailed, runCheckCommand } from "./check/command.js";
import { type Watch, watchFiles } from "./check/watch-files.js";

const MAX_LISTED = 10;

async function assertUnchanged(changes: Watch | undefined): Promise<void> {
  const paths = (await changes?.()) ?? [];
  if (paths.length === 0) return;
  const more = paths.length > MAX_LISTED ? ` and ${paths.length - MAX_LISTED} more` : "";
  throw checkFailed(
    `The check failed, because protected files were changed: ${visibleLine(paths.slice(0, MAX_LISTED).join(", "))}${more}.`,
  );
}

function assertComplete({ incomplete }: Ending, { plan }: Assignment): void {
  // A draft has its own judge.
  if (!incomplete || plan.decision.mode === "request-approval") return;
  throw new BridgeError(
    "job_failed",
    "Hermes gave up or gave no answer, so there is nothing to hand on.",
    "Read the job's warnings, and check what it did before you run the pipeline again.",
  );
}

/** Like `carryOut`, for a step of a pipeline: it succeeds only with a whole answer, and once its check has passed. */
export async function carryOutStep(assignment: Assignment, observers: Parameters<typeof carryOut>[1]): Promise<Ending> {
  const { cwd, check = {} } = assignment.plan.settings;
  const { signal } = observers;
  let changes: Watch | undefined;
  try {
    changes = check.protect && (await watchFiles(cwd, assignment.env, check.protect));
  } catch (error) {
    return { ...failure(error), warnings: ["Hermes was not started."] };
  }

  const ending = await carryOut(assignment, observers);
  try {
    // First, since the command may be one that a protected file defines.
    await assertUnchanged(changes);
    if (ending.status !== "succeeded") return ending;
    assertComplete(ending, assignment);
    if (check.command) {
      await runCheckCommand(check.command, assignment, observers);
      // A command that is told to stop may well exit 0.
      signal?.throwIfAborted();
      await assertUnchanged(changes);
    }
    return ending;
  } catch (thrown) {
    const error = toBridgeError(thrown);
    const warnings = ending.warnings ?? [];
    if (ending.status !== "succeeded") return { ...ending, warnings: [...warnings, error.message] };
    if (!signal?.aborted) return { ...ending, status: "failed", exitCode: error.exitCode, error };
    const stopped = cancellation(signal);
    return {
      ...ending,
      ...stopped,
      warnings: [...warnings, "Hermes had finished; its check had not.", ...(stopped.warnings ?? [])],
    };
  }
}
