import { BridgeError, compact, type RunResult } from "@hermes-action/base";
import { describeWithoutHermes, type Launch } from "@hermes-action/runtime";
import type { ValidRequest } from "../resolve/request.js";
import { type Route, resolveRequest } from "../resolve/resolve.js";
import type { Scope } from "../scope.js";
import { assignHere } from "./assign.js";
import { type Assignment, describeLaunch, taskOf } from "./launch.js";
import { toResult } from "./result.js";

async function describeAnyway(assignment: Assignment, signal?: AbortSignal): Promise<Launch> {
  try {
    return await describeLaunch(assignment, signal);
  } catch (error) {
    if (!(error instanceof BridgeError) || error.code !== "hermes_unavailable") throw error;
    const warning = `${error.message} A real run would fail; the command shown is the one for Hermes 0.18.`;
    return { ...describeWithoutHermes(taskOf(assignment)), warnings: [warning] };
  }
}

/** The plan that a real run would use. Nothing is run, stored or audited. */
export async function dryRun(scope: Scope, request: ValidRequest, route: Route): Promise<RunResult> {
  const { plan, depth, warnings } = await resolveRequest(scope, request, route);
  const assignment = await assignHere(scope, plan, depth);
  const launch = await describeAnyway(assignment, request.signal);
  const { prompt } = assignment.plan;
  const sizes = compact({
    promptBytes: Buffer.byteLength(prompt),
    promptChars: prompt.length,
    delivery: launch.delivery,
  });
  const { routing } = assignment.plan.settings;
  const way = routing && { adapter: assignment.runtime.name, adapterReason: routing.reason };
  const stdout = JSON.stringify({ command: launch.command, prompt, ...sizes, ...way }, null, 2);
  const result = toResult(assignment, launch, { status: "succeeded", exitCode: 0, stdout }, warnings);
  return { ...result, status: "dry_run", dryRun: true, ...sizes };
}
