import type { BridgeError } from "@hermes-action/base";

/** Whether Hermes is calling. It takes any exit code but 0, and any other output, for permission. */
export function isHookCall(argv: readonly string[]): boolean {
  return argv[0] === "gate" && !argv.some((word) => /^(--explain|--print-hook|--help|-h)(=|$)/.test(word));
}

export const faultReason = ({ message, hint }: BridgeError): string =>
  `The gate failed, so this call is blocked. Tell the user, and do not work around it. ${message} ${hint}`.trim();

/** One line, which the hook's wrapper reads. Without a reason, the call passes. */
export function printDecision(reason: string | undefined): void {
  process.stdout.write(`${JSON.stringify(reason === undefined ? {} : { decision: "block", reason })}\n`);
}
