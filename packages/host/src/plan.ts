import { unlessFaulty } from "@hermes-action/base";
import { profileHome } from "@hermes-action/runtime/home";
import { actionFor, type Change, type ChangeView, inOrder, viewOf } from "./change/change.js";
import { ANYTHING, readHostState } from "./change/host-state.js";
import { planRestarts } from "./change/restarts.js";
import { gather } from "./desired/gather.js";
import { type DesiredResource, DesiredState, type Missing, type OwnProgram } from "./desired/state.js";
import { openMachine, type Platform } from "./machine/machine.js";
import { findBanned } from "./manifest/banned.js";
import { type HostSource, loadHost, refusal } from "./manifest/load.js";
import { openResource } from "./resources/open.js";
import { type Address, fingerprint, keyOf, ownedFingerprint, same } from "./resources/resource.js";

export interface HostOptions extends HostSource {
  self: OwnProgram;
  /** Whose services. Default: this system's. */
  platform?: Platform;
  /** Only this profile, and its gateway. */
  profile?: string;
  /** Also replace what a person has written or edited. */
  force?: boolean;
}

export interface Plan {
  desired: DesiredState;
  changes: Change[];
  /** Keys of claims that end without a change: the thing is gone, or is not ours to remove. */
  released: string[];
}

export interface PlanView {
  platform: Platform;
  changes: ChangeView[];
  missing: Missing[];
  notices: string[];
}

export async function openDesiredState(options: HostOptions): Promise<DesiredState> {
  const host = loadHost(options);
  const machine = await openMachine(options.env, host.config.runtime.command, options);
  return new DesiredState(host, machine, readHostState(machine.root), options.self);
}

async function changeFor(
  desired: DesiredState,
  { address, value, memo }: DesiredResource,
  force: boolean,
): Promise<Change[]> {
  const { machine, hostState, notices } = desired;
  const resource = openResource(machine, address);
  const before = await resource.read();
  const claim = hostState.claims[keyOf(address)];
  if (same(before, value)) {
    const hasOldSecret = address.kind === "service" && claim !== undefined && !same(claim.memo, memo);
    return hasOldSecret ? [{ action: "restart", address, resource, before, after: value }] : [];
  }
  resource.validate?.(value);
  const accepts = (hash: string): boolean => claim?.accepted.includes(hash) ?? false;
  const isOurs =
    before === undefined ||
    accepts(ownedFingerprint(resource, before)) ||
    (accepts(ANYTHING) && resource.isFromCreation?.());
  if (!isOurs && !force && resource.mayDiverge && accepts(fingerprint(value))) {
    notices.add(
      `${resource.target} has been changed on the machine, and stays so. Copy it back before you edit your own.`,
    );
    return [];
  }
  const isConflict = !isOurs && !force && resource.isUserWork?.(before, claim !== undefined);
  // The owner's own job is not chained to ours either.
  if (isConflict && address.kind === "cron") desired.resources.delete(keyOf({ ...address, kind: "cron-context" }));
  const action = isConflict ? "conflict" : actionFor(before, value);
  return [{ action, address, resource, before, after: value, isStated: true }];
}

/** Compares the desired state with the machine. `mayRemove` says which of our claims this plan is about. */
export async function compare(
  desired: DesiredState,
  mayRemove: (address: Address) => boolean,
  force = false,
): Promise<Plan> {
  const { machine, hostState, notices } = desired;
  const changes: Change[] = [];
  const released: string[] = [];
  for (const wanted of desired.resources.values())
    await desired.attempt(async () => changes.push(...(await changeFor(desired, wanted, force))));
  for (const [key, { address, made, accepted }] of Object.entries(hostState.claims)) {
    if (desired.keeps(address) || !mayRemove(address)) continue;
    await desired.attempt(async () => {
      const resource = openResource(machine, address);
      const before = made ? await resource.read() : undefined;
      if (before === undefined) released.push(key);
      else if (resource.runsByItself || accepted.includes(ownedFingerprint(resource, before))) {
        resource.validate?.(undefined);
        changes.push({ action: "remove", address, resource, before, after: undefined });
      } else {
        released.push(key);
        notices.add(`${resource.target} has left the manifest. It stays, since somebody has changed it.`);
      }
    });
  }
  if (desired.problems.length > 0) throw refusal(desired.problems);
  const { restarts, notices: reminders } = await planRestarts(machine, hostState, changes, desired.gateways);
  for (const reminder of reminders) notices.add(reminder);
  return { desired, changes: inOrder([...changes, ...restarts]), released };
}

/** What the manifest does not name is not ours to change, but its owner should know. */
function noticeBanned({ desired: { host, machine, notices }, changes }: Plan, only?: string): void {
  for (const profile of only === undefined ? Object.keys(host.manifest.profiles) : [only]) {
    const replacesModel = changes.some(({ address }) => address.kind === "model" && address.profile === profile);
    // `verify` reports a file that cannot be read.
    const found = unlessFaulty(() =>
      findBanned(profileHome(machine.root, profile), host.config.policy.banned_providers),
    );
    for (const finding of found ?? [])
      if (!(replacesModel && finding.includes(': "model'))) notices.add(`${finding} Remove it there.`);
  }
}

/** Reads the manifest and the machine, and writes nothing. */
export async function planFor(desired: DesiredState, { profile, force }: Partial<HostOptions> = {}): Promise<Plan> {
  const plan = await compare(desired, await gather(desired, profile), force);
  noticeBanned(plan, profile);
  return plan;
}

export function planView({ desired, changes }: Plan): PlanView {
  return {
    platform: desired.machine.platform,
    changes: changes.map(viewOf),
    missing: [...desired.missing.values()],
    notices: [...desired.notices],
  };
}

export async function planHost(options: HostOptions): Promise<PlanView> {
  return planView(await planFor(await openDesiredState(options), options));
}
