import { isRemoteRun, stopOrphan, stopRemoteOrphan } from "@hermes-action/runtime";
import { endpointKey } from "../resolve/endpoints.js";

/** Stops, in the background, a run that its owner cannot. Unless that ends the work for certain, it returns why. */
export function stopWithoutOwner(handle: unknown): string | undefined {
  if (!isRemoteRun(handle)) {
    return stopOrphan(handle)
      ? undefined
      : "This Hermes works in a shared gateway that we cannot stop, so the work may go on.";
  }
  const { endpoint, runId } = handle;
  if (!runId) return `${endpoint.url} may have taken the run without having named it yet, so the work may go on.`;
  let key: string | undefined;
  try {
    key = endpointKey(endpoint);
  } catch {
    // A broken secrets file must not keep the job from being settled.
  }
  if (!key) return `The secrets file has no key to stop the run ${runId} at ${endpoint.url}, so the work may go on.`;
  stopRemoteOrphan({ endpoint, runId }, key);
  return `${endpoint.url} is being asked to stop the run ${runId}. Nobody waits for its answer, so the work may go on.`;
}
