// A call that comes to `serve` from inside one of the host's own jobs is as nested as one from that job's shell.
import { type Env, RUN_MARKER } from "@hermes-action/base";
import { withStore } from "@hermes-action/core/internal";

export interface CallSource {
  header?: string;
  /** Of a connection on loopback. */
  ports?: { client: number; server: number };
}

/** The server's environment as that job would have it. A caller is taken at its word that it is inside Hermes. */
export async function environmentOfCall(env: Env, { header, ports }: CallSource): Promise<Env> {
  if (header === undefined && !ports) return env;
  const parent = await withStore(env, async ({ jobs }) => {
    if (header !== undefined || !ports) return jobs.withMarker(header ?? "");
    const markers = jobs.running().flatMap(({ marker }) => marker ?? []);
    const marker =
      markers.length > 0 && (await (await import("@hermes-action/runtime/peer")).markerOfPeer(ports, markers));
    return marker ? jobs.withMarker(marker) : undefined;
  }).catch(() => undefined);
  if (parent)
    return { ...env, HERMES_ACTION_DEPTH: String((parent.origin.level ?? 0) + 1), [RUN_MARKER]: parent.marker };
  if (header === undefined) return env;
  return { ...env, HERMES_ACTION_INSIDE: "1", ...(/^\d+$/.test(header) && { HERMES_ACTION_DEPTH: header }) };
}
