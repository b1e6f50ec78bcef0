import { statSync } from "node:fs";
import { BridgeError } from "@hermes-action/base";
import type { Work } from "@hermes-action/jobs";
import type { Launch } from "@hermes-action/runtime";
import { thawEnvironment } from "../resolve/surroundings.js";
import type { Scope } from "../scope.js";
import { assignStored } from "./assign.js";
import { type Assignment, describeLaunch } from "./launch.js";

export interface Admitted {
  assignment: Assignment;
  launch: Launch;
}

/** Sets stored work up as its submitter meant it, or throws why it cannot run. */
export async function admit(
  { plan, surroundings }: Work,
  stateDirectory: string,
  signal?: AbortSignal,
): Promise<Admitted> {
  if (plan.call?.canFollowUp === false) {
    const message = "This call is no longer held, and only the Hermes that held it could make it.";
    throw new BridgeError("invalid_request", message, "Have Hermes try again, and approve it while it is held.");
  }
  const { cwd } = plan.settings;
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new BridgeError(
      "invalid_request",
      `The directory ${cwd}, where Hermes was to run, is gone.`,
      "Restore it, or make the request again.",
    );
  }
  const assignment = await assignStored(plan, thawEnvironment(surroundings), stateDirectory);
  return { assignment, launch: await describeLaunch(assignment, signal) };
}

export function assertQueueUsable({ injectedRuntime }: Scope): void {
  if (!injectedRuntime) return;
  throw new BridgeError(
    "queue_unavailable",
    "Queued and approved jobs run in the worker, which cannot reach this bridge's injected runtime.",
    "Use run(), or create a bridge without the runtime option.",
  );
}
