import { statfsSync } from "node:fs";
import type { JobRecord, Store } from "@hermes-action/jobs";
import { stopLeftovers } from "@hermes-action/runtime";
import { isRemoteRun, markerOf, stopOrphan, stopRemoteOrphan } from "@hermes-action/runtime/orphans";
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

const LEAST_FREE_BYTES = 1024 * 1024;

/** The store's log may then still have room for a cancel, and none for the end of the job. */
export function isDiskFull({ directory }: Store): boolean {
  try {
    const { bavail, bsize, blocks } = statfsSync(directory);
    return blocks > 0 && bavail * bsize < LEAST_FREE_BYTES;
  } catch {
    return false;
  }
}

export const UNRECORDED =
  "The store cannot be written, as on a full disk. The cancel holds, and is recorded once it can be.";

/** Stops the runs of these jobs without the store, and waits for that where it can. Returns why any may go on. */
export async function stopDirectly(jobs: readonly JobRecord[]): Promise<string[]> {
  const stop = async (handle: unknown): Promise<string[]> => {
    if (!markerOf(handle)) return [stopWithoutOwner(handle) ?? []].flat();
    return (await stopLeftovers(handle)) === "alive" ? ["Not all of its processes could be ended."] : [];
  };
  return (await Promise.all(jobs.flatMap(({ process }) => (process ? [stop(process)] : [])))).flat();
}
