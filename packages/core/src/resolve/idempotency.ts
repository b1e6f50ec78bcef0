import { type Plan, sha256 } from "@hermes-action/base";
import type { Key } from "@hermes-action/jobs";
import type { Scope } from "../scope.js";
import { givenContext } from "./plan.js";
import type { ValidRequest } from "./request.js";

/**
 * A retry is recognised by what the caller said, not by what config and the workspace made of it: those may change
 * between two attempts. Stored keys outlive releases, so what goes into the fingerprint must never change.
 */
export function keyOf(
  { principal }: Scope,
  request: ValidRequest,
  plan: Plan,
  kind: "run" | "prepare",
): Key | undefined {
  if (request.idempotencyKey === undefined) return undefined;
  const { profile, provider, model, maxTurns, timeoutSeconds, source, sessionId, yolo = false } = request;
  const said = [
    [kind, plan.request, plan.decision.requestedMode, plan.decision.preset, plan.settings.cwd],
    [profile, provider, model, maxTurns, timeoutSeconds, source, sessionId, yolo],
    givenContext(plan).map(({ text }) => sha256(text)),
  ];
  return { principal, key: request.idempotencyKey, fingerprint: sha256(JSON.stringify(said)) };
}
