import { withTimeout } from "@hermes-action/base";
import { type Supervision, supervise } from "./supervise.js";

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

/** Runs a user's command. The timeout, the signal and our own death each end it and all that it has started. */
export function runLimited({ timeoutMs, tailBytes, signal, ...command }: LimitedCommand): Promise<Ended> {
  let tail = Buffer.alloc(0);
  const keep = (chunk: Buffer): void => {
    tail = Buffer.concat([tail, chunk.subarray(-tailBytes)]).subarray(-tailBytes);
  };
  return withTimeout(timeoutMs, async (late) => {
    const { code } = await supervise({
      ...command,
      signal: signal ? AbortSignal.any([late, signal]) : late,
      withDescendants: true,
      onStdout: keep,
      onStderr: keep,
    });
    return { code, timedOut: late.aborted, tail };
  });
}
