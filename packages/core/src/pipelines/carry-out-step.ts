import { BridgeError, toBridgeError, visibleLine } from "@hermes-action/base";
import { stopLeftovers } from "@hermes-action/runtime";
import { cancellation, carryOut, type Ending, failure } from "../run/carry-out.js";
import type { Assignment } from "../run/launch.js";
import { checkFailed, runCheckCommand } from "./check/command.js";
import { type Watch, watchFiles } from "./check/watch-files.js";

const MAX_LISTED = 10;
const LEFTOVERS_STOPPED = "Commands that were left in the background were stopped, since the step protects files.";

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

  const started: unknown[] = [];
  const onProcess = (remains: unknown): void => {
    started.push(remains);
    observers.onProcess?.(remains);
  };
  const ending = await carryOut(assignment, { ...observers, onProcess });
  const warnings = [...(ending.warnings ?? [])];
  // A command in the background could change a protected file after our last look.
  const endLeftovers = async (): Promise<boolean> => {
    const fates = changes ? await Promise.all(started.splice(0).map(stopLeftovers)) : [];
    if (fates.includes("stopped")) warnings.push(LEFTOVERS_STOPPED);
    return !fates.includes("alive");
  };
  try {
    // First, since the command may be one that a protected file defines.
    await assertUnchanged(changes);
    if (ending.status !== "succeeded") return ending;
    assertComplete(ending, assignment);
    if (check.command) {
      await runCheckCommand(check.command, assignment, { ...observers, onProcess });
      // A command that is told to stop may well exit 0.
      signal?.throwIfAborted();
    }
    if (!(await endLeftovers())) throw checkFailed("The check failed, because a command could not be stopped.");
    await assertUnchanged(changes);
    return { ...ending, warnings };
  } catch (thrown) {
    const error = toBridgeError(thrown);
    await endLeftovers();
    if (ending.status !== "succeeded") return { ...ending, warnings: [...warnings, error.message] };
    if (!signal?.aborted) return { ...ending, status: "failed", exitCode: error.exitCode, error, warnings };
    const stopped = cancellation(signal);
    return {
      ...ending,
      ...stopped,
      warnings: [...warnings, "Hermes had finished; its check had not.", ...(stopped.warnings ?? [])],
    };
  }
}
