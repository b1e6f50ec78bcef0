import { BridgeError, messageOf } from "@hermes-action/base";
import type { Step } from "./step.js";
import { Transaction } from "./transaction.js";

interface ApplyOptions {
  /** The last check, made while everything can still be taken back. */
  verify?(): Promise<void>;
  signal?: AbortSignal;
}

/** All or nothing. */
export async function applyChanges(steps: readonly Step[], { verify, signal }: ApplyOptions = {}): Promise<void> {
  if (steps.some(({ action }) => action === "refused")) throw new Error("A plan with a refusal cannot be applied.");
  const transaction = new Transaction(signal);
  try {
    for (const step of steps) await step.apply?.(transaction);
    await verify?.();
    signal?.throwIfAborted();
  } catch (cause) {
    const unrestored = transaction.rollBack();
    const message = signal?.aborted ? "It was interrupted." : `It failed: ${messageOf(cause).replace(/\.$/, "")}.`;
    const hint =
      unrestored.length > 0
        ? `These could not be restored: ${unrestored.join("; ")}`
        : "Every file is as it was. Fix the cause and try again.";
    throw new BridgeError("install_failed", message, hint, { cause });
  }
}
