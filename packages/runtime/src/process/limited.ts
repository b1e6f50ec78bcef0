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
export async function runLimited({ timeoutMs, tailBytes, signal, ...command }: LimitedCommand): Promise<Ended> {
  let tail = Buffer.alloc(0);
  const keep = (chunk: Buffer): void => {
    tail = Buffer.concat([tail, chunk.subarray(-tailBytes)]).subarray(-tailBytes);
  };
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), timeoutMs);
  const { code } = await supervise({
    ...command,
    signal: signal ? AbortSignal.any([late.signal, signal]) : late.signal,
    withDescendants: true,
    onStdout: keep,
    onStderr: keep,
  }).finally(() => clearTimeout(timer));
  return { code, timedOut: late.signal.aborted, tail };
}
