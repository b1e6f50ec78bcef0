import {
  BridgeError,
  EXIT_TIMEOUT,
  exitCodeOfAbort,
  isRecord,
  type JobState,
  messageOf,
  monotonicMs,
  type RunEvent,
  toBridgeError,
} from "@hermes-action/base";
import { isToolGranted } from "@hermes-action/policy";
import { type Outcome, type RunHooks, toolInUse } from "@hermes-action/runtime";
import { type PreparedRun, taskOf } from "./prepare.js";

// How long past the grace period a runtime may take to stop before we give up on it.
const ABANDON_AFTER_MS = 5000;
// A timer that is this late has stood still, and the run may have ended in time meanwhile.
const SUSPENDED_MS = 200;
// The guard has stopped it by then if not, so we can take this long to hear of its end.
const CATCH_UP_MS = 2000;

/** The abort reason when the process that owns a job must go, though nobody cancelled the job. */
export const INTERRUPTED = "interrupted";
export const NOT_RUN_AGAIN =
  "The process that ran this job ended. The job is not run again; check what it did before you repeat it.";

export interface RunOutcome extends Outcome {
  status: Exclude<JobState, "queued" | "running" | "awaiting_approval">;
  error?: BridgeError;
  durationMs?: number;
  data?: unknown;
}

export interface Observers {
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
  onProcess?: (handle: unknown) => void;
  /** Hermes is about to be told to stop. */
  onStop?: () => void;
}

type Cause = Pick<RunOutcome, "status" | "exitCode" | "error" | "warnings">;

export function cancellation(signal: AbortSignal | undefined): Cause {
  if (signal?.reason === INTERRUPTED) return { status: "interrupted", exitCode: 1, warnings: [NOT_RUN_AGAIN] };
  return { status: "cancelled", exitCode: exitCodeOfAbort(signal) };
}

export function failure(thrown: unknown): RunOutcome {
  const error = toBridgeError(thrown);
  return { status: "failed", exitCode: error.exitCode, stdout: "", stderr: `${error.message}\n${error.hint}\n`, error };
}

function violation(tool: string, mode: string): Cause {
  const error = new BridgeError(
    "mode_violation",
    `Hermes called the tool "${tool.slice(0, 100)}", which ${mode} mode excludes. The run was stopped, but the call may have taken effect.`,
    "Check what the tool did. Give read-only work a Hermes profile without plugins or MCP servers; `hermes-action doctor` checks a read_only endpoint.",
  );
  return { status: "failed", exitCode: error.exitCode, error };
}

/** Runs Hermes once. It never throws, and of several reasons to stop, the first decides the result. */
export async function runHermes(
  prepared: PreparedRun,
  { signal, onEvent, onProcess, onCommand, onStop }: Observers & Pick<RunHooks, "onCommand">,
): Promise<RunOutcome> {
  if (signal?.aborted) return { ...cancellation(signal), stdout: "" };
  const { decision, settings } = prepared.spec;
  const startedAt = performance.now();
  const stopper = new AbortController();
  const timers: NodeJS.Timeout[] = [];
  const warnings = new Set<string>();
  let cause: Cause | undefined;
  let abandon: (outcome: Outcome) => void;
  const abandoned = new Promise<Outcome>((resolve) => {
    abandon = resolve;
  });

  const stop = (reason: Cause): void => {
    if (cause) return;
    cause = reason;
    onStop?.();
    stopper.abort();
    const unstopped = {
      exitCode: 1,
      stdout: "",
      mayStillBeRunning: true,
      warnings: ["The runtime did not stop, so the work may go on."],
    };
    timers.push(setTimeout(() => abandon(unstopped), settings.killGraceSeconds * 1000 + ABANDON_AFTER_MS));
  };
  const watch = (event: RunEvent): void => {
    const limited = decision.mode !== "execute" && !prepared.link && decision.toolsets;
    const tool = toolInUse(event);
    if (tool !== undefined && limited && !isToolGranted(tool, limited)) stop(violation(tool, decision.mode));
    try {
      onEvent?.(event);
    } catch (error) {
      warnings.add(`onEvent threw: ${messageOf(error)}`);
    }
  };
  const cancel = (): void => stop(cancellation(signal));
  const late = `Hermes did not finish within ${settings.timeoutSeconds} s. Raise --timeout if it needs longer.`;
  const timeOut = (): void => stop({ status: "timed_out", exitCode: EXIT_TIMEOUT, warnings: [late] });
  const endsAt = monotonicMs() + settings.timeoutSeconds * 1000;
  let hasEnded = false;
  const onEnded = (): void => {
    hasEnded = true;
  };
  const onTime = (): unknown =>
    timers.push(setTimeout(() => hasEnded || timeOut(), monotonicMs() - endsAt > SUSPENDED_MS ? CATCH_UP_MS : 0));
  timers.push(setTimeout(onTime, settings.timeoutSeconds * 1000));
  signal?.addEventListener("abort", cancel);

  let outcome: RunOutcome;
  try {
    const running = prepared.runtime.run(taskOf(prepared), {
      signal: stopper.signal,
      deadline: { endsAt, onPassed: timeOut, onEnded },
      onEvent: watch,
      onProcess: (handle) => onProcess?.(isRecord(handle) ? { ...handle, endsAt } : handle),
      onCommand,
    });
    const ended = await Promise.race([running, abandoned]);
    // Only the validator gives data, whatever an injected runtime returns.
    outcome = { ...ended, data: undefined, status: ended.exitCode === 0 ? "succeeded" : "failed" };
  } catch (error) {
    outcome = cause ? { ...cause, stdout: "" } : failure(error);
  } finally {
    signal?.removeEventListener("abort", cancel);
    timers.forEach(clearTimeout);
  }
  return {
    ...outcome,
    ...cause,
    warnings: [...new Set([...(cause?.warnings ?? []), ...(outcome.warnings ?? []), ...warnings])],
    durationMs: Math.round(performance.now() - startedAt),
  };
}
