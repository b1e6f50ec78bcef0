import { compact, type Plan, type RunResult } from "@hermes-action/base";
import type { Launch } from "@hermes-action/runtime";
import type { Ending } from "./carry-out.js";
import type { Assignment } from "./launch.js";

const BEST_EFFORT = "This Hermes cannot assure that tools are withheld: its plugins or MCP servers may get through.";

function enforcementOf({ decision }: Plan, launch: Launch | undefined): RunResult["enforcement"] {
  return decision.enforcement === "tools-withheld" && launch?.withholdsTools === false
    ? "best-effort"
    : decision.enforcement;
}

/** `launch` is missing where the run failed before a runtime could describe it. */
export function toResult(
  { plan, runtime }: Assignment,
  launch: Launch | undefined,
  ending: Ending,
  warnings: readonly string[],
): RunResult {
  const { mode, requestedMode, preset, yolo, detectedRisks, withheldToolsets } = plan.decision;
  const enforcement = enforcementOf(plan, launch);
  return compact({
    ok: ending.status === "succeeded",
    status: ending.status,
    exitCode: ending.exitCode,
    stdout: ending.stdout,
    stderr: ending.stderr ?? "",
    command: ending.command ?? launch?.command ?? [plan.settings.command],
    prompt: plan.prompt,
    dryRun: false,
    timedOut: ending.status === "timed_out",
    outputTruncated: ending.outputTruncated ?? false,
    effective: { mode, requestedMode, preset, yolo, detectedRisks },
    adapter: runtime.name,
    adapterReason: plan.settings.routing?.reason,
    enforcement,
    withheldToolsets,
    mayStillBeRunning: ending.mayStillBeRunning ?? false,
    sessionId: ending.sessionId,
    usage: ending.usage,
    durationMs: ending.durationMs,
    error: ending.error?.toJSON(),
    warnings: [
      ...warnings,
      ...(plan.settings.routing?.warnings ?? []),
      ...(launch?.warnings ?? []),
      ...(enforcement === "best-effort" ? [BEST_EFFORT] : []),
      ...(ending.warnings ?? []),
    ],
  });
}
