import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  BridgeError,
  type Check,
  type Env,
  faultOf,
  hasCode,
  pass,
  sha256,
  shortId,
  writeFileAtomic,
} from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import { isLocked } from "@hermes-action/jobs";
import { acquire } from "../lock.js";
import { problem } from "../worded.js";
import { describeRun, filesOf, isOpen, type Run, readRun, saveRun } from "./runs.js";
import { readSkillFile } from "./skill.js";

const PATIENCE_MS = 60_000;

/** Held while an optimiser runs, so a run that says it is running while this is free has died. */
export const OPTIMISER_LOCK = "improve";

export interface SettleContext {
  env: Env;
  state: string;
  client: Client;
  /** Whether a person at a terminal will read the outcome. */
  attended: boolean;
  /** Whether this process holds the optimiser's lock. */
  optimising?: boolean;
}

/** One process at a time changes the records of runs that have left the optimiser. */
async function withRecords<T>(state: string, work: () => Promise<T>): Promise<T> {
  const lock = await acquire(state, "improvements", PATIENCE_MS);
  if (!lock)
    throw new BridgeError("state_unavailable", "Another process keeps the improvement runs locked.", "Try again.");
  return work().finally(lock.release);
}

/** For a run that has just left the optimiser. One that asks for approval gets its events through that. */
export async function auditIfNoCandidate(client: Client, run: Run): Promise<void> {
  const wasStarted = run.estimatedUsd !== undefined;
  if (wasStarted && ["failed", "discarded", "stale"].includes(run.status))
    await client.call("requests.recordRefusal", {
      outcome: run.status,
      requestId: run.id,
      skill: run.skill,
      profile: run.profile,
    });
}

async function apply(
  { state, client }: SettleContext,
  run: Run,
  change: NonNullable<Run["change"]>,
): Promise<Partial<Run>> {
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
async function nextOf(context: SettleContext, run: Run): Promise<Partial<Run> | undefined> {
  try {
    const { status } = await context.client.call("approvals.get", { id: run.id });
    if (status !== "approved") return status === run.status ? undefined : { status };
    return run.change && (await apply(context, run, run.change));
  } catch (error) {
    if (hasCode(error, "paused")) return undefined;
    if (hasCode(error, "confirmation_required")) return { status: "failed", reason: faultOf(error) };
    if (!hasCode(error, "approval_not_found")) throw error;
    return run.status === "running" ? { status: "failed", reason: "The run was interrupted." } : { status: "expired" };
  }
}

/** Takes one run as far as it can go: applies a yes, and notes a no, an expiry or a crash. */
export function settle(context: SettleContext, id: string): Promise<Run | undefined> {
  const { env, state, attended, optimising } = context;
  return withRecords(state, async () => {
    // The lock first: a run notes its end before it lets go of that.
    const mayBeAlive = !optimising && isLocked(join(state, `${OPTIMISER_LOCK}.lock`));
    const run = await readRun(env, id);
    if (!run || !isOpen(run) || (run.status === "running" && mayBeAlive)) return run;
    const next = await nextOf(context, run);
    if (!next) return run;
    rmSync(filesOf(state, run).work, { recursive: true, force: true });
    const settled = { ...run, ...next };
    await saveRun(env, settled, { alert: !attended });
    if (run.status === "running") await auditIfNoCandidate(context.client, settled);
    return settled;
  });
}

/** Settles every open run. One run's fault holds up no other. */
export async function settleAll(
  context: SettleContext,
  runs: readonly Run[],
  log: (line: string) => void,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const known of runs.filter(isOpen)) {
    const id = `improve:${shortId(known.id)}`;
    try {
      const run = (await settle(context, known.id)) ?? known;
      const summary = describeRun(context.state, run);
      if (run.status !== known.status) log(summary);
      if (run.status !== "running") checks.push(pass(id, summary));
    } catch (error) {
      checks.push(problem(id, (t) => t.unsettled(known.skill, known.profile, faultOf(error))));
    }
  }
  return checks;
}
