import { gatewayOf } from "@hermes-action/runtime/home";
import type { Machine } from "../machine/machine.js";
import { openResource } from "../resources/open.js";
import type { Address } from "../resources/resource.js";
import { RUNNING } from "../resources/services.js";
import type { Change } from "./change.js";
import type { HostState } from "./host-state.js";

/** Each gateway that we keep running, with the profiles that it serves. */
export type Gateways = ReadonlyMap<string, readonly string[]>;

export const gatewayAddress = (profile: string): Address => ({ kind: "gateway", profile, name: "" });

/** Whether the gateway that runs now has started before the last change to the profile. */
export function isBehind(root: string, { changedAt }: HostState, profile: string): boolean {
  return (changedAt[profile] ?? 0) > (gatewayOf(root, profile).startedAt ?? 0);
}

/** A gateway reads its config, hooks and .env once. Ours are restarted; for any other there is a notice. */
export async function planRestarts(
  machine: Machine,
  hostState: HostState,
  changes: readonly Change[],
  gateways: Gateways,
): Promise<{ restarts: Change[]; notices: string[] }> {
  const touched = new Set(
    changes.flatMap(({ action, resource, address }) =>
      resource.sharedFile && action !== "conflict" ? address.profile : [],
    ),
  );
  const isChanging = (owner: string): boolean =>
    changes.some(({ address }) => address.kind === "gateway" && address.profile === owner);
  const restarts: Change[] = [];
  for (const [owner, served] of gateways) {
    const isStale = served.some((profile) => touched.has(profile) || isBehind(machine.root, hostState, profile));
    const [address, resource] = [gatewayAddress(owner), openResource(machine, gatewayAddress(owner))];
    if (isStale && !isChanging(owner) && (await resource.read()) === RUNNING)
      restarts.push({ action: "restart", address, resource, before: RUNNING, after: RUNNING });
  }
  const others = [...touched].map((profile) => gatewayOf(machine.root, profile));
  const notices = others
    .filter(({ owner, pid }) => pid !== undefined && !gateways.has(owner) && !isChanging(owner))
    .map(
      ({ owner }) =>
        `The gateway of ${owner} reads these changes only as it starts. Afterwards, run: hermes -p ${owner} gateway restart`,
    );
  return { restarts, notices };
}
