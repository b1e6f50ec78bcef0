import { existsSync } from "node:fs";
import { BridgeError, type Channel } from "@hermes-action/base";
import { type Config, loadConfig } from "@hermes-action/config";
import type { ConsentWork } from "@hermes-action/jobs";
import { assertNotBanned } from "@hermes-action/policy";
import { activeProfile } from "@hermes-action/runtime";
import type { Scope } from "../scope.js";

/** The decider's config, and the submitter's as it is today. Each can forbid; neither can permit. */
function policiesInForce({ config }: Scope, { plan, surroundings, consent }: ConsentWork): Config[] {
  const { policy } = consent;
  if (policy === "inline" || (policy !== "discovered" && !existsSync(policy.configPath))) return [config];
  const source = { cwd: plan.settings.cwd, env: surroundings.env, ...(policy !== "discovered" && policy) };
  return [config, loadConfig(source).config];
}

/** Throws if policy has come to forbid what an approval froze. With a channel, also if that may not say yes. */
export function assertStillAllowed(scope: Scope, work: ConsentWork, channel?: Channel): void {
  const policies = policiesInForce(scope, work);
  const open = work.consent.channels.filter((name) =>
    policies.every(({ approvals }) => approvals.channels.includes(name)),
  );
  if (channel && !open.includes(channel)) {
    throw new BridgeError(
      "channel_not_allowed",
      `This approval cannot be given through the ${channel} channel (approvals.channels).`,
      open.length > 0
        ? `It can be given through: ${open.join(", ")}.`
        : "No channel may approve it; it can only be rejected.",
    );
  }
  const { settings } = work.plan;
  if (settings.profile === undefined && activeProfile(work.surroundings.env) !== undefined) {
    throw new BridgeError(
      "invalid_request",
      "Hermes' active profile has changed since this was prepared.",
      "Change it back, or make the request again.",
    );
  }
  for (const { policy } of policies) {
    assertNotBanned(settings, policy.banned_providers, work.surroundings.env);
    if (work.plan.decision.forwardYolo && !(policy.allow_yolo && policy.forward_yolo)) {
      throw new BridgeError(
        "yolo_not_allowed",
        "This action would pass yolo on to Hermes, which policy now forbids.",
        "Make the request again.",
      );
    }
  }
}
