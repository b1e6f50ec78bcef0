import { randomUUID } from "node:crypto";
import { BridgeError, stateDirectory } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import type { HostSource } from "@hermes-action/host";
import { alertChannels } from "../channels.js";
import { faultOf } from "../faults.js";
import { acquire } from "../lock.js";
import { clientFor, loadSite, type Site } from "../site.js";
import { attemptImprovement } from "./attempt.js";
import { type Improvement, viewOf } from "./outcome.js";
import { type Run, readRun, readRuns, saveRun } from "./runs.js";
import { settingsOf } from "./settings.js";
import { auditIfFruitless, OPTIMISER_LOCK } from "./settle.js";
import { findSkill, type Target } from "./skill.js";
import { tendRuns } from "./tend.js";

export interface ImproveOptions {
  signal: AbortSignal;
  /** Whether a person at a terminal will read the outcome. */
  attended: boolean;
  log(line: string): void;
}

const newRun = (target: Target): Run => ({ id: randomUUID(), status: "running", ...target, startedAt: Date.now() });
const isFor = ({ skill, profile }: Target, run: Run): boolean => run.skill === skill && run.profile === profile;
const waitingFor = (target: Target, runs: readonly Run[]): Run | undefined =>
  runs.find((run) => isFor(target, run) && run.status === "awaiting_approval");

/** The skill that was tried longest ago, so that the turn survives a change of the list. */
function nextInTurn(site: Site, runs: readonly Run[]): Target {
  const lastTried = (target: Target): number => runs.findLastIndex((run) => isFor(target, run));
  const { skills } = settingsOf(site);
  const [next] = skills.filter((target) => !waitingFor(target, runs)).sort((a, b) => lastTried(a) - lastTried(b));
  if (next) return next;
  throw skills.length > 0
    ? new BridgeError("invalid_request", "Every skill has a candidate that waits for approval.", "Decide on those.")
    : new BridgeError(
        "invalid_config",
        "improvement.skills is empty.",
        "List the skills that are to be taken in turn.",
      );
}

async function runOne(site: Site, client: Client, chosen: Target | "auto", options: ImproveOptions): Promise<Run> {
  const { state } = site;
  const { runs } = readRuns(state);
  const run = newRun(chosen === "auto" ? { skill: "", profile: "" } : chosen);
  const told = options.attended ? undefined : [];
  try {
    if (chosen === "auto") Object.assign(run, nextInTurn(site, runs));
    const waiting = waitingFor(run, runs);
    if (waiting) return waiting;
    const attempt = { site, client, settings: settingsOf(site), skill: findSkill(site, run), run, ...options };
    Object.assign(run, await attemptImprovement(attempt));
  } catch (error) {
    // A person who is there gets the refusal. Otherwise it must reach them, and must not use up every turn.
    if (chosen !== "auto" && !readRun(state, run.id)) throw error;
    Object.assign(run, { status: "failed", reason: faultOf(error) });
  }
  saveRun(state, { ...run, told });
  await auditIfFruitless(client, run);
  return run;
}

/** With a broken manifest there is nobody to tell from here, so the failure is left for `watch` to announce. */
function siteFor(source: HostSource, chosen: Target | "auto"): Site {
  try {
    return loadSite(source);
  } catch (error) {
    const failure = {
      ...newRun({ skill: "", profile: "" }),
      status: "failed" as const,
      reason: faultOf(error),
      told: [],
    };
    if (chosen === "auto") saveRun(stateDirectory(source.env), failure);
    throw error;
  }
}

/** Settles earlier runs, then takes one skill as far as the request for approval. */
export async function improve(
  source: HostSource,
  chosen: Target | "auto",
  options: ImproveOptions,
): Promise<Improvement> {
  const site = siteFor(source, chosen);
  const { state } = site;
  const client = clientFor(site, "improve");
  const lock = await acquire(state, OPTIMISER_LOCK, 500);
  if (!lock) throw new BridgeError("state_unavailable", "Another improve is running.", "Wait until it has ended.");
  const tend = async (): Promise<void> => {
    const settling = { state, client, attended: false, optimising: true };
    const checks = await tendRuns(settling, readRuns(state).runs, { site, channels: alertChannels(site) }, options.log);
    for (const { status, detail } of checks) if (status !== "pass") options.log(detail);
  };
  try {
    await tend();
    const run = await runOne(site, client, chosen, options);
    await tend();
    return viewOf(state, readRun(state, run.id) ?? run);
  } finally {
    lock.release();
  }
}
