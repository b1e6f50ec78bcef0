import { existsSync } from "node:fs";
import { BridgeError, type Channel, invalidRequest } from "@hermes-action/base";
import { type Config, loadConfig } from "@hermes-action/config";
import { type ApprovalContent, runOf } from "@hermes-action/jobs";
import { assertNotBanned } from "@hermes-action/policy";
import { activeProfile } from "@hermes-action/runtime";
import type { ConfigContext } from "../context/context.js";

/** As it is today, if it still has a file. It throws if that is broken, or has lost its trust. */
export function submittersConfig({ policy: { configOrigin }, cwd, environment }: ApprovalContent): Config[] {
  if (configOrigin === "inline" || (configOrigin !== "discovered" && !existsSync(configOrigin.configPath))) return [];
  return [loadConfig({ cwd, env: environment.env, ...(configOrigin !== "discovered" && configOrigin) }).config];
}

/** Throws if policy has come to forbid what an approval froze. With a channel, also if that may not say yes. */
export function assertStillAllowed(context: ConfigContext, content: ApprovalContent, channel?: Channel): void {
  // Each can forbid; neither can permit.
  const configs = [context.config, ...submittersConfig(content)];
  const open = content.policy.channels.filter((name) =>
    configs.every(({ approvals }) => approvals.channels.includes(name)),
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
  const run = runOf(content.subject);
  if (!run) return;
  const { settings, decision } = run;
  if (settings.profile === undefined && activeProfile(content.environment.env) !== undefined) {
    throw invalidRequest(
      "Hermes' active profile has changed since this was prepared.",
      "Change it back, or make the request again.",
    );
  }
  // No model runs in a commit, and each of its actions is judged again when its turn comes.
  for (const { policy } of content.subject.kind === "task" ? configs : []) {
    assertNotBanned(settings, policy.banned_providers, content.environment.env);
    if (decision.forwardYolo && !(policy.allow_yolo && policy.forward_yolo)) {
      throw new BridgeError(
        "yolo_not_allowed",
        "This action would pass yolo on to Hermes, which policy now forbids.",
        "Make the request again.",
      );
    }
  }
}
