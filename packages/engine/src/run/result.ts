import { compact, type RunResult, Usage } from "@hermes-action/base";
import type { Report } from "@hermes-action/jobs";
import { TRUNCATED } from "@hermes-action/runtime";
import * as v from "valibot";
import type { PreparedRun } from "./prepare.js";
import type { RunOutcome } from "./run-hermes.js";

const BEST_EFFORT = "This Hermes cannot assure that tools are withheld: its plugins or MCP servers may get through.";

function enforcementOf({ spec: { decision }, launch }: PreparedRun): RunResult["enforcement"] {
  return decision.enforcement === "tools-withheld" && launch?.withholdsTools === false
    ? "best-effort"
    : decision.enforcement;
}

export function toResult(prepared: PreparedRun, outcome: RunOutcome, warnings: readonly string[]): RunResult {
  const { spec, runtime, launch } = prepared;
  const { mode, requestedMode, preset, yolo, detectedRisks, withheldToolsets } = spec.decision;
  const enforcement = enforcementOf(prepared);
  return compact({
    ok: outcome.status === "succeeded",
    status: outcome.status,
    exitCode: outcome.exitCode,
    // Whether one that went well is done, only its receipts can tell.
    outcome: outcome.status === "succeeded" ? undefined : outcome.status === "cancelled" ? "cancelled" : "failed",
    answer: outcome.stdout,
    stdout: outcome.stdout,
    stderr: outcome.stderr ?? "",
    command: outcome.command ?? launch?.command ?? [spec.settings.command],
    prompt: spec.prompt,
    dryRun: false,
    timedOut: outcome.status === "timed_out",
    outputTruncated: outcome.outputTruncated ?? false,
    effective: { mode, requestedMode, preset, yolo, detectedRisks },
    adapter: runtime.name,
    adapterReason: spec.settings.routing?.reason,
    enforcement,
    withheldToolsets,
    mayStillBeRunning: outcome.mayStillBeRunning ?? false,
    sessionId: outcome.sessionId,
    // An injected runtime may count in any way.
    usage:
      v.is(Usage, outcome.usage) && Object.values(outcome.usage).every(Number.isFinite) ? outcome.usage : undefined,
    durationMs: outcome.durationMs,
    error: outcome.error?.toJSON(),
    expectsData: spec.context.some(({ kind }) => kind === "output-schema") || undefined,
    data: outcome.status === "succeeded" ? outcome.data : undefined,
    warnings: [
      ...warnings,
      ...(spec.settings.routing?.warnings ?? []),
      ...(launch?.warnings ?? []),
      ...(enforcement === "best-effort" ? [BEST_EFFORT] : []),
      // An injected runtime may only set the flag.
      ...new Set([...(outcome.warnings ?? []), ...(outcome.outputTruncated ? [TRUNCATED] : [])]),
    ],
  });
}

/** What is known of a result before its run. */
export const plannedResult = (prepared: PreparedRun): RunResult =>
  toResult(prepared, { status: "succeeded", exitCode: 0, stdout: "" }, []);

export function reportOf(result: RunResult): Report {
  const { stdout, stderr, warnings, error, adapter, adapterReason, enforcement, withheldToolsets } = result;
  const { mayStillBeRunning, usage, durationMs, expectsData, data } = result;
  const facts = { adapter, adapterReason, enforcement, withheldToolsets, mayStillBeRunning, usage, durationMs };
  return compact({ stdout, stderr, truncated: result.outputTruncated, warnings, error, expectsData, data, ...facts });
}
