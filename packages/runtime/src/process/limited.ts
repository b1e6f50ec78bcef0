import { monotonicMs, withTimeout } from "@hermes-action/base";
import { type Exit, type Supervision, supervise } from "./supervise.js";

export interface LimitedCommand extends Omit<Supervision, "withDescendants" | "onStdout" | "onStderr"> {
  timeoutMs: number;
  tailBytes: number;
}

export interface Ended {
  code: number;
  timedOut: boolean;
  /** The end of stdout and stderr together, which may begin inside a character. */
  tail: Buffer;
}

/** Like `supervise`, and also stops the program after a time. */
export function superviseFor(timeoutMs: number, job: Supervision): Promise<Exit & { timedOut: boolean }> {
  return withTimeout(timeoutMs, async (late) => {
    let hasPassed = false;
    const onPassed = (): void => {
      hasPassed = true;
    };
    // After a suspension the timer fires before we hear that the program has ended.
    const overdue = new AbortController();
    late.addEventListener("abort", () => setImmediate(() => overdue.abort()));
    const signal = job.signal ? AbortSignal.any([overdue.signal, job.signal]) : overdue.signal;
    const exit = await supervise({ ...job, signal, deadline: { endsAt: monotonicMs() + timeoutMs, onPassed } });
    return { ...exit, timedOut: hasPassed || (late.aborted && exit.signalled) };
  });
}

/** Runs a user's command. The timeout, the signal and our own death each end it and all that it has started. */
export async function runLimited({ timeoutMs, tailBytes, ...command }: LimitedCommand): Promise<Ended> {
  let tail = Buffer.alloc(0);
  const keep = (chunk: Buffer): void => {
    tail = Buffer.concat([tail, chunk.subarray(-tailBytes)]).subarray(-tailBytes);
  };
  const job = { ...command, withDescendants: true, onStdout: keep, onStderr: keep };
  const { code, timedOut } = await superviseFor(timeoutMs, job);
  return { code, timedOut, tail };
}
