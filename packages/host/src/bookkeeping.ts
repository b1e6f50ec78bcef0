// What an apply writes into host.json: before it starts, as if every step might happen, and afterwards, as it went.
import { join } from "node:path";
import { readText, SOUL } from "@hermes-action/runtime/home";
import type { Change } from "./change/change.js";
import { ANYTHING, type HostState, type LastApply } from "./change/host-state.js";
import type { Plan } from "./plan.js";
import type { Kind } from "./resources/open.js";
import { fingerprint, keyOf } from "./resources/resource.js";

/** `maybe` is for a step that is still to come, or that failed halfway. */
export type StepStates = (change: Change) => "done" | "maybe" | "untouched";

/** A profile is never deleted, a .env never opened up, and a job's model follows its profile's. */
const PERMANENT: readonly Kind[] = ["profile", "privacy", "browser-logins", "cron-model"];

export function claimsOf({ desired, changes, released }: Plan, progress: StepStates): HostState["claims"] {
  const claims = { ...desired.hostState.claims };
  const changeAt = new Map(changes.map((change) => [keyOf(change.address), change]));
  for (const key of released) delete claims[key];
  for (const [key, change] of changeAt)
    if (change.action === "remove" && progress(change) === "done") delete claims[key];
  for (const [key, { address, value, memo, unowned }] of desired.resources) {
    const [change, earlier] = [changeAt.get(key), claims[key]];
    const state = change ? progress(change) : "done";
    const creation = address.name === SOUL && changeAt.get(keyOf({ ...address, kind: "profile", name: "" }));
    const isSeeded = creation && progress(creation) !== "untouched";
    if (unowned && state === "done") delete claims[key];
    if (unowned || change?.action === "conflict" || (state === "untouched" && !isSeeded)) continue;
    const others =
      state === "done"
        ? []
        : [...(earlier?.accepted ?? []), fingerprint(change?.before), ...(isSeeded ? [ANYTHING] : [])];
    claims[key] = {
      address,
      made: earlier?.made || change?.action === "create",
      accepted: [...new Set([fingerprint(value), ...others])],
      // A service's memo stands for the secret that its process has read.
      memo: address.kind === "service" && state !== "done" ? earlier?.memo : memo,
    };
  }
  return claims;
}

const fileFingerprint = (root: string, path: string): string => fingerprint(readText(join(root, path)));

/** The files that nobody has touched since the apply, whose earlier bytes can therefore come back. */
export function untouchedFiles(root: string, { files }: LastApply): LastApply["files"] {
  return Object.fromEntries(Object.entries(files).filter(([path, { after }]) => after === fileFingerprint(root, path)));
}

/** The record to start from. An apply that did not finish and the ones that go on from it are rolled back together. */
export function openRecord(
  { desired: { machine }, changes }: Plan,
  { lastApply, claims, model }: HostState,
): LastApply {
  if (lastApply?.finished === false) return { ...lastApply, files: untouchedFiles(machine.root, lastApply) };
  const paths = new Set(changes.flatMap(({ resource }) => resource.sharedFile ?? []));
  const files = Object.fromEntries([...paths].map((path) => [path, { before: readText(join(machine.root, path)) }]));
  return { finished: false, steps: [], files, claims, model };
}

/** Undefined if there is nothing to roll back. */
export function withSteps(record: LastApply, { changes }: Plan, progress: StepStates): LastApply | undefined {
  const steps = new Map(record.steps.map((step) => [keyOf(step.address), step]));
  for (const change of changes) {
    const { action, address, before, after } = change;
    const isReversible = action !== "conflict" && action !== "restart" && !PERMANENT.includes(address.kind);
    if (!isReversible || progress(change) === "untouched") continue;
    const earlier = steps.get(keyOf(address));
    // A value that the unfinished apply did not write is somebody's, and is what a rollback must bring back.
    const isFromEarlier = earlier && (change.resource.runsByItself || earlier.after === fingerprint(before));
    steps.set(keyOf(address), { address, before: isFromEarlier ? earlier.before : before, after: fingerprint(after) });
  }
  return steps.size > 0 ? { ...record, steps: [...steps.values()] } : undefined;
}

export function closeRecord(root: string, record: LastApply, finished: boolean): LastApply {
  const files = structuredClone(record.files);
  for (const [path, file] of Object.entries(files)) file.after = fileFingerprint(root, path);
  return { ...record, finished, files };
}
