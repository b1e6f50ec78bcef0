import { rmSync } from "node:fs";
import { join } from "node:path";
import { BridgeError, isRecord } from "@hermes-action/base";
import { loadUserConfig } from "@hermes-action/config";
import { gatewayOf, isDirectory, profileHome, profilesOf, readText, saveFile } from "@hermes-action/runtime/home";
import { type Applied, appliedView, assertManageable, type Consent } from "./apply.js";
import { untouchedFiles } from "./change/bookkeeping.js";
import { actionFor, type Change, inOrder, viewOf } from "./change/change.js";
import { type LastApply, type Ledger, readLedger, saveLedger } from "./change/ledger.js";
import { exclusively, perform } from "./change/perform.js";
import { type Gateways, planRestarts } from "./change/restarts.js";
import { type Machine, openMachine } from "./machine/machine.js";
import { loadHost } from "./manifest/load.js";
import type { HostOptions } from "./plan.js";
import { openSlot } from "./slots/open.js";
import { keyOf, printOf, same } from "./slots/slot.js";
import { snapshotWishes } from "./wishes/models.js";

/** A rollback must also work when the manifest is what went wrong. */
function hermesCommand(options: HostOptions): string {
  try {
    return loadHost(options).config.runtime.command;
  } catch {
    return loadUserConfig(options.env).config.runtime.command;
  }
}

async function reversals(machine: Machine, { steps }: LastApply, force: boolean): Promise<Change[]> {
  const changes: Change[] = [];
  for (const { address, before: earlier, after: applied } of steps) {
    if (address.profile && !isDirectory(profileHome(machine.root, address.profile))) continue;
    const slot = openSlot(machine, address);
    const [before, after] = [await slot.read(), slot.restorable?.(earlier) ?? earlier];
    if (same(before, after)) continue;
    const isConflict =
      !force &&
      !slot.runs &&
      before !== undefined &&
      printOf(slot, before) !== applied &&
      slot.isPrecious?.(before, true) !== false;
    changes.push({ action: isConflict ? "conflict" : actionFor(before, after), address, slot, before, after });
    if (isConflict || address.kind !== "model" || !isRecord(after)) continue;
    for (const { address: job, value } of snapshotWishes(machine.root, address.profile, after)) {
      const jobSlot = openSlot(machine, job);
      if (!same(jobSlot.read(), value))
        changes.push({ action: "update", address: job, slot: jobSlot, before: jobSlot.read(), after: value });
    }
  }
  return changes;
}

function ownedGateways({ root }: Machine, { claims }: Ledger): Gateways {
  const owners = Object.values(claims).flatMap(({ address }) => (address.kind === "gateway" ? address.profile : []));
  return new Map(
    owners.map((owner) => [
      owner,
      profilesOf(root).filter((profile) => profile === owner || gatewayOf(root, profile).owner === owner),
    ]),
  );
}

/** Undoing keys one by one gives the same values. Where nobody has touched a file since, it gets its bytes back. */
function restoreFiles(root: string, files: [path: string, before: string | undefined][]): void {
  for (const [path, before] of files) {
    if (before === undefined) rmSync(join(root, path), { force: true });
    else if (readText(join(root, path)) !== before) saveFile(join(root, path), before);
  }
}

/** Restores what the last apply changed. The profiles that it created stay. */
export function rollBackHost(options: HostOptions, consent: Consent): Promise<Applied> {
  return exclusively(options.env, async () => {
    const machine = await openMachine(options.env, hermesCommand(options), options.platform);
    const ledger = readLedger(machine.root);
    const record = ledger.lastApply;
    if (!record)
      throw new BridgeError(
        "invalid_request",
        "There is no apply to roll back.",
        "Only the last one can be, and once.",
      );
    const undone = await reversals(machine, record, options.force ?? false);
    const gateways = ownedGateways(machine, ledger);
    const { restarts, notices } = await planRestarts(machine, ledger, undone, gateways);
    const changes = inOrder([...undone, ...restarts]);
    assertManageable(machine, changes);
    const view = { platform: machine.platform, changes: changes.map(viewOf), missing: [], notices };
    await consent.review(view);

    const untouched = Object.entries(untouchedFiles(machine.root, record));
    const outcomes = await perform({ machine, ledger, changes, gateways, secrets: [] }, consent);
    const left = changes.filter((_, index) => outcomes[index]?.status !== "done");
    const isWhole = (path: string): boolean => !left.some(({ slot }) => slot.sharedFile === path);
    restoreFiles(
      machine.root,
      untouched.flatMap(([path, { before }]) =>
        isWhole(path) ? [[path, before] as [string, string | undefined]] : [],
      ),
    );
    const kept = Object.entries(ledger.claims).filter(([key]) => left.some(({ address }) => keyOf(address) === key));
    const claims = { ...record.claims, ...Object.fromEntries(kept) };
    // What is left can be tried again, or forced.
    const lastApply = left.length > 0 ? { ...record, finished: true } : undefined;
    saveLedger(machine.root, { ...ledger, claims, model: record.model, lastApply });
    return appliedView(view, outcomes);
  });
}
