import { rmSync } from "node:fs";
import { join } from "node:path";
import { BridgeError, sha256, writeFileAtomic } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import { isLocked } from "@hermes-action/jobs";
import { faultOf } from "../faults.js";
import { acquire } from "../lock.js";
import { filesOf, isOpen, type Run, readRun, saveRun } from "./runs.js";
import { readSkillFile } from "./skill.js";

const PATIENCE_MS = 60_000;

/** Held while an optimiser runs, so a run that says it is running while this is free has died. */
export const OPTIMISER_LOCK = "improve";

export interface Settling {
  state: string;
  client: Client;
  /** Whether a person at a terminal will read the outcome. */
  attended: boolean;
  /** Whether this process holds the optimiser's lock. */
  optimising?: boolean;
}

/** One process at a time changes the records of runs that have left the optimiser. */
export async function withRecords<T>(state: string, work: () => Promise<T>): Promise<T> {
  const lock = await acquire(state, "improvements", PATIENCE_MS);
  if (!lock)
    throw new BridgeError("state_unavailable", "Another process keeps the improvement runs locked.", "Try again.");
  return work().finally(lock.release);
}

/** For a run that has just left the optimiser. One that asks for approval gets its events through that. */
export async function auditIfFruitless(client: Client, run: Run): Promise<void> {
  const wasStarted = run.estimatedUsd !== undefined;
  if (wasStarted && ["failed", "discarded", "stale"].includes(run.status))
    await client.call("requests.recordRefusal", {
      outcome: run.status,
      requestId: run.id,
      skill: run.skill,
      profile: run.profile,
    });
}

async function apply({ state, client }: Settling, run: Run, change: NonNullable<Run["change"]>): Promise<Partial<Run>> {
  const files = filesOf(state, run);
  const { path, before } = change;
  const current = readSkillFile(path);
  if (current && sha256(current) === before) writeFileAtomic(files.backup, current);
  // The approval is matched against the text that will be written, not against what our record says of it.
  const text = readSkillFile(files.candidate)?.toString() ?? "";
  const { outcome } = await client.call("skills.apply", {
    id: run.id,
    skill: run.skill,
    profile: run.profile,
    path,
    before,
    text,
  });
  if (outcome === "applied") return { status: "applied" };
  return { status: "stale", reason: "The skill was changed after the candidate was made, so it was left as it is." };
}

/** What has become of an open run, if anything has. */
async function nextOf(settling: Settling, run: Run): Promise<Partial<Run> | undefined> {
  try {
    const { status } = await settling.client.call("approvals.get", { id: run.id });
    if (status !== "approved") return status === run.status ? undefined : { status };
    return run.change && (await apply(settling, run, run.change));
  } catch (error) {
    if (error instanceof BridgeError && error.code === "confirmation_required")
      return { status: "failed", reason: faultOf(error) };
    if (!(error instanceof BridgeError) || error.code !== "approval_not_found") throw error;
    return run.status === "running" ? { status: "failed", reason: "The run was interrupted." } : { status: "expired" };
  }
}

/** Takes one run as far as it can go: applies a yes, and notes a no, an expiry or a crash. */
export function settle(settling: Settling, id: string): Promise<Run | undefined> {
  const { state, attended, optimising } = settling;
  return withRecords(state, async () => {
    // The lock first: a run notes its end before it lets go of that.
    const mayBeAlive = !optimising && isLocked(join(state, `${OPTIMISER_LOCK}.lock`));
    const run = readRun(state, id);
    if (!run || !isOpen(run) || (run.status === "running" && mayBeAlive)) return run;
    const next = await nextOf(settling, run);
    if (!next) return run;
    rmSync(filesOf(state, run).work, { recursive: true, force: true });
    const settled = saveRun(state, { ...run, ...next, told: attended ? undefined : [] });
    if (run.status === "running") await auditIfFruitless(settling.client, settled);
    return settled;
  });
}
