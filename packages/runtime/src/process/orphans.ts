// What another process can do about a run, from the handle that its owner has stored.
import { isRecord } from "@hermes-action/base";
import { stopInBackground } from "./guard.js";

export { hasEnded, identify, isSeenRunning, type ProcessIdentity } from "./identity.js";
export { isRemoteRun, stopRemoteOrphan } from "./remote-run.js";

/** Stops, in the background, a run whose owner has died. Returns whether that ends its work for certain. */
export function stopOrphan(reported: unknown): boolean {
  if (!isRecord(reported) || typeof reported.marker !== "string") return false;
  stopInBackground(reported);
  return reported.withDescendants === true;
}

/** What the processes of a run carry in their environment, unless a daemon may keep it for other sessions. */
export function markerOf(reported: unknown): string | undefined {
  const isOwn = isRecord(reported) && reported.withDescendants === true;
  return isOwn && typeof reported.marker === "string" ? reported.marker : undefined;
}
