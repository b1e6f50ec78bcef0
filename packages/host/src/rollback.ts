import { rmSync } from "node:fs";
import { join } from "node:path";
import { invalidRequest, isRecord, unlessFaulty } from "@hermes-action/base";
import { loadUserConfig } from "@hermes-action/config";
import { gatewayOf, isDirectory, profileHome, profilesOf, readText, saveFile } from "@hermes-action/runtime/home";
import { type Applied, appliedView, assertManageable, type Reviewer } from "./apply.js";
import { untouchedFiles } from "./bookkeeping.js";
import { actionFor, type Change, inOrder, viewOf } from "./change/change.js";
import { type HostState, type LastApply, readHostState, saveHostState } from "./change/host-state.js";
import { exclusively, perform } from "./change/perform.js";
import { type Gateways, planRestarts } from "./change/restarts.js";
import { desiredSnapshots } from "./desired/models.js";
import { type Machine, openMachine } from "./machine/machine.js";
import { loadHost } from "./manifest/load.js";
import type { HostOptions } from "./plan.js";
import { openResource } from "./resources/open.js";
import { keyOf, ownedFingerprint, same } from "./resources/resource.js";

/** A rollback must also work when the manifest is what went wrong. */
function hermesCommand(options: HostOptions): string {
  return (unlessFaulty(() => loadHost(options)) ?? loadUserConfig(options.env)).config.runtime.command;
}

async function reversals(machine: Machine, { steps }: LastApply, force: boolean): Promise<Change[]> {
  const changes: Change[] = [];
  for (const { address, before: earlier, after: applied } of steps) {
    if (address.profile && !isDirectory(profileHome(machine.root, address.profile))) continue;
    const resource = openResource(machine, address);
    const [before, after] = [await resource.read(), resource.restorable?.(earlier) ?? earlier];
    if (same(before, after)) continue;
    const isConflict =
      !force &&
      !resource.runsByItself &&
      before !== undefined &&
      ownedFingerprint(resource, before) !== applied &&
      resource.isUserWork?.(before, true) !== false;
    changes.push({ action: isConflict ? "conflict" : actionFor(before, after), address, resource, before, after });
    if (isConflict || address.kind !== "model" || !isRecord(after)) continue;
    for (const { address: job, value } of desiredSnapshots(machine.root, address.profile, after)) {
      const snapshot = openResource(machine, job);
      if (!same(snapshot.read(), value))
        changes.push({ action: "update", address: job, resource: snapshot, before: snapshot.read(), after: value });
    }
  }
  return changes;
}

function ownedGateways({ root }: Machine, { claims }: HostState): Gateways {
  const owners = Object.values(claims).flatMap(({ address }) => (address.kind === "gateway" ? address.profile : []));
  return new Map(
    owners.map((owner) => [
      owner,
      profilesOf(root).filter((profile) => profile === owner || gatewayOf(root, profile).owner === owner),
    ]),
  );
}

/** Undoing keys one by one gives the same values. Where nobody has touched a file since, it gets its bytes back. */
function restoreFiles(root: string, untouched: LastApply["files"], left: readonly Change[]): void {
  for (const [path, { before }] of Object.entries(untouched)) {
    if (left.some(({ resource }) => resource.sharedFile === path)) continue;
    if (before === undefined) rmSync(join(root, path), { force: true });
    else if (readText(join(root, path)) !== before) saveFile(join(root, path), before);
  }
}

/** Restores what the last apply changed. The profiles that it created stay. */
export function rollBackHost(options: HostOptions, reviewer: Reviewer): Promise<Applied> {
  return exclusively(options.env, async () => {
    const machine = await openMachine(options.env, hermesCommand(options), options);
    const hostState = readHostState(machine.root);
    const record = hostState.lastApply;
    if (!record) throw invalidRequest("There is no apply to roll back.", "Only the last one can be, and once.");
    const undone = await reversals(machine, record, options.force ?? false);
    const gateways = ownedGateways(machine, hostState);
    const { restarts, notices } = await planRestarts(machine, hostState, undone, gateways);
    const changes = inOrder([...undone, ...restarts]);
    assertManageable(machine, changes);
    const view = { platform: machine.platform, changes: changes.map(viewOf), missing: [], notices };
    await reviewer.review(view);

    const untouched = untouchedFiles(machine.root, record);
    const outcomes = await perform({ machine, hostState, changes, gateways, secrets: [] }, reviewer);
    const left = changes.filter((_, index) => outcomes[index]?.status !== "done");
    restoreFiles(machine.root, untouched, left);
    const kept = Object.entries(hostState.claims).filter(([key]) => left.some(({ address }) => keyOf(address) === key));
    const claims = { ...record.claims, ...Object.fromEntries(kept) };
    // What is left can be tried again, or forced.
    const lastApply = left.length > 0 ? { ...record, finished: true } : undefined;
    saveHostState(machine.root, { ...hostState, claims, model: record.model, lastApply });
    return appliedView(view, outcomes);
  });
}
