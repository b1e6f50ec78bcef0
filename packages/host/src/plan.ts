import { profileHome } from "@hermes-action/runtime/home";
import { actionFor, type Change, type ChangeView, inOrder, viewOf } from "./change/change.js";
import { ANYTHING, type Ledger, readLedger } from "./change/ledger.js";
import { planRestarts } from "./change/restarts.js";
import { openMachine, type Platform } from "./machine/machine.js";
import { findBanned } from "./manifest/banned.js";
import { type HostSource, loadHost, refusal } from "./manifest/load.js";
import { openSlot } from "./slots/open.js";
import { type Address, fingerprint, keyOf, printOf, same } from "./slots/slot.js";
import { gather } from "./wishes/gather.js";
import { type Missing, type Self, type Wish, Wishes } from "./wishes/wishes.js";

export interface HostOptions extends HostSource {
  self: Self;
  /** Whose services. Default: this system's. */
  platform?: Platform;
  /** Only this profile, and its gateway. */
  profile?: string;
  /** Also replace what a person has written or edited. */
  force?: boolean;
}

export interface Plan {
  wishes: Wishes;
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

export async function openWishes(options: HostOptions, adjust?: (ledger: Ledger) => Ledger): Promise<Wishes> {
  const host = loadHost(options);
  const machine = await openMachine(options.env, host.config.runtime.command, options.platform);
  const ledger = readLedger(machine.root);
  return new Wishes(host, machine, adjust?.(ledger) ?? ledger, options.self);
}

async function changeFor(wishes: Wishes, { address, value, memo }: Wish, force: boolean): Promise<Change[]> {
  const { machine, ledger, notices } = wishes;
  const slot = openSlot(machine, address);
  const before = await slot.read();
  const claim = ledger.claims[keyOf(address)];
  if (same(before, value)) {
    const hasOldSecret = address.kind === "service" && claim !== undefined && !same(claim.memo, memo);
    return hasOldSecret ? [{ action: "restart", address, slot, before, after: value }] : [];
  }
  slot.rehearse?.(value);
  const accepts = (print: string): boolean => claim?.accepted.includes(print) ?? false;
  const isOurs =
    before === undefined || accepts(printOf(slot, before)) || (accepts(ANYTHING) && slot.isFromCreation?.());
  if (!isOurs && !force && slot.evolves && accepts(fingerprint(value))) {
    notices.add(`${slot.target} has been changed on the machine, and stays so. Copy it back before you edit your own.`);
    return [];
  }
  const isConflict = !isOurs && !force && slot.isPrecious?.(before, claim !== undefined);
  // The owner's own job is not chained to ours either.
  if (isConflict && address.kind === "cron") wishes.all.delete(keyOf({ ...address, kind: "cron-context" }));
  return [
    { action: isConflict ? "conflict" : actionFor(before, value), address, slot, before, after: value, isStated: true },
  ];
}

/** Compares the wishes with the machine. `mayRemove` says which of our claims this plan is about. */
export async function compare(wishes: Wishes, mayRemove: (address: Address) => boolean, force = false): Promise<Plan> {
  const { machine, ledger, notices } = wishes;
  const changes: Change[] = [];
  const released: string[] = [];
  for (const wish of wishes.all.values())
    await wishes.attempt(async () => changes.push(...(await changeFor(wishes, wish, force))));
  for (const [key, { address, made, accepted }] of Object.entries(ledger.claims)) {
    if (wishes.all.has(key) || wishes.held.has(key) || wishes.skipped.has(address.profile) || !mayRemove(address))
      continue;
    await wishes.attempt(async () => {
      const slot = openSlot(machine, address);
      const before = made ? await slot.read() : undefined;
      if (before === undefined) released.push(key);
      else if (slot.runs || accepted.includes(printOf(slot, before))) {
        slot.rehearse?.(undefined);
        changes.push({ action: "remove", address, slot, before, after: undefined });
      } else {
        released.push(key);
        notices.add(`${slot.target} has left the manifest. It stays, since somebody has changed it.`);
      }
    });
  }
  if (wishes.problems.length > 0) throw refusal(wishes.problems);
  const { restarts, notices: reminders } = await planRestarts(machine, ledger, changes, wishes.gateways);
  for (const reminder of reminders) notices.add(reminder);
  return { wishes, changes: inOrder([...changes, ...restarts]), released };
}

/** What the manifest does not name is not ours to change, but its owner should know. */
function noticeBanned({ wishes: { host, machine, notices }, changes }: Plan, only?: string): void {
  for (const profile of only === undefined ? Object.keys(host.manifest.profiles) : [only]) {
    const replacesModel = changes.some(({ address }) => address.kind === "model" && address.profile === profile);
    try {
      for (const finding of findBanned(profileHome(machine.root, profile), host.config.policy.banned_providers))
        if (!(replacesModel && finding.includes(': "model'))) notices.add(`${finding} Remove it there.`);
    } catch {
      // `verify` reports a file that cannot be read.
    }
  }
}

/** Reads the manifest and the machine, and writes nothing. */
export async function planFor(
  wishes: Wishes,
  { profile, force }: Pick<HostOptions, "profile" | "force">,
): Promise<Plan> {
  const plan = await compare(wishes, await gather(wishes, profile), force);
  noticeBanned(plan, profile);
  return plan;
}

export function planView({ wishes, changes }: Plan): PlanView {
  return {
    platform: wishes.machine.platform,
    changes: changes.map(viewOf),
    missing: [...wishes.missing.values()],
    notices: [...wishes.notices],
  };
}

export async function planHost(options: HostOptions): Promise<PlanView> {
  return planView(await planFor(await openWishes(options), options));
}
