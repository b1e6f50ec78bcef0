/**
 * Stops the young generation from growing. Under a flood of short-lived objects V8 takes 32 MiB for it, and lets as
 * much again in dead buffers wait. Call it late: after any change of a flag, V8 refuses saved bytecode.
 */
export async function keepHeapSmall(): Promise<void> {
  (await import("node:v8")).setFlagsFromString("--semi-space-growth-factor=1");
}

/** For a server, which has loaded what it needs by then. */
export function keepHeapSmallSoon(): void {
  setTimeout(keepHeapSmall, 100).unref();
}
