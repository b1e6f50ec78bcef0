/** Whether Hermes is calling. It takes any exit code but 0, and any other output, for permission. */
export function isHookCall(argv: readonly string[]): boolean {
  return argv[0] === "gate" && !argv.some((word) => /^(--explain|--print-hook|--help|-h)(=|$)/.test(word));
}

/** One line, which the hook's wrapper reads. Without a reason, the call passes. */
export function printDecision(reason: string | undefined): void {
  process.stdout.write(`${JSON.stringify(reason === undefined ? {} : { decision: "block", reason })}\n`);
}
