import { type RunResult, toBridgeError } from "@hermes-action/base";
import type { Launch } from "@hermes-action/runtime";
import { Trail } from "../record/trail.js";
import type { ValidRequest } from "../resolve/request.js";
import { resolveRequest } from "../resolve/resolve.js";
import { directEnvironment, runtimeOf, type Scope } from "../scope.js";
import { cancellation, carryOut, failure } from "./carry-out.js";
import { type Assignment, describeLaunch } from "./launch.js";
import { toResult } from "./result.js";

/** Runs a request in the caller's own process, at once. */
export async function runDirectly(scope: Scope, request: ValidRequest): Promise<RunResult> {
  const trail = new Trail(scope);
  let assignment: Assignment | undefined;
  let launch: Launch;
  const warnings: string[] = [];
  try {
    const resolved = await resolveRequest(scope, request);
    const env = directEnvironment(scope, resolved.depth);
    assignment = { plan: resolved.plan, runtime: runtimeOf(scope, env), env };
    warnings.push(...resolved.warnings);
    launch = await describeLaunch(assignment, request.signal);
  } catch (thrown) {
    const error = toBridgeError(thrown);
    trail.tryWrite("denied", assignment?.plan, { outcome: error.code });
    if (!assignment || (error.code !== "hermes_unavailable" && error.code !== "cancelled")) throw error;
    const ending = error.code === "cancelled" ? { ...cancellation(request.signal), stdout: "" } : failure(error);
    return toResult(assignment, undefined, ending, warnings);
  }

  const { plan } = assignment;
  if (plan.decision.mode === "execute") trail.write("submitted", plan);
  else warnings.push(...trail.tryWrite("submitted", plan));
  const ending = await carryOut(assignment, request);
  const details = { exitCode: ending.exitCode, outcome: ending.status };
  warnings.push(...trail.tryWrite(ending.status === "cancelled" ? "cancelled" : "completed", plan, details));
  return toResult(assignment, launch, ending, [...new Set(warnings)]);
}
