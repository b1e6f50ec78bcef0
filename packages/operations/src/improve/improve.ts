import { randomUUID } from "node:crypto";
import { BridgeError, faultOf, hasCode } from "@hermes-action/base";
import { type Client, withStore } from "@hermes-action/core/internal";
import { budget } from "@hermes-action/engine";
import type { HostSource } from "@hermes-action/host";
import { CHAT_CHANNELS, PendingAlerts } from "@hermes-action/notify";
import { deliverAlerts } from "../alerts.js";
import { clientFor, type Host, readHost } from "../host.js";
import { acquire } from "../lock.js";
import { attemptImprovement } from "./attempt.js";
import { type Improvement, viewOf } from "./outcome.js";
import { alertsOf, type Run, readRun, readRuns, saveRun } from "./runs.js";
import { settingsOf } from "./settings.js";
import { auditIfNoCandidate, OPTIMISER_LOCK, settleAll } from "./settle.js";
import { findSkill, type Target } from "./skill.js";
import { nextInTurn, waitingFor } from "./turn.js";

export interface ImproveOptions {
  signal: AbortSignal;
  /** Whether a person at a terminal will read the outcome. */
  attended: boolean;
  log(line: string): void;
}

const newRun = (target: Target): Run => ({ id: randomUUID(), status: "running", ...target, startedAt: Date.now() });

async function sendAlerts(host: Host, { signal, log }: ImproveOptions, pending = new PendingAlerts()): Promise<void> {
  // If the store does not take it, an alert may be sent again later.
  const save = (): Promise<void> => withStore(host.env, (store) => pending.commit(store)).catch(() => {});
  const checks = await deliverAlerts(host, pending, { signal, atOnce: true, save });
  for (const { status, detail } of checks) if (status !== "pass") log(detail);
}

async function runOne(host: Host, client: Client, chosen: Target | "auto", options: ImproveOptions): Promise<Run> {
  const { env } = host;
  const { runs } = await readRuns(env);
  const run = newRun(chosen === "auto" ? { skill: "", profile: "" } : chosen);
  try {
    // The optimiser pays with keys of its own, so no provider is included.
    await withStore(env, (store) => budget.assertNotSpent(env, store));
    if (chosen === "auto") Object.assign(run, await nextInTurn(host, settingsOf(host), runs));
    const waiting = waitingFor(run, runs);
    if (waiting) return waiting;
    if (run.status !== "skipped") {
      const attempt = { host, client, settings: settingsOf(host), skill: findSkill(host, run), run, ...options };
      Object.assign(run, await attemptImprovement(attempt));
    }
  } catch (error) {
    // The watchdog tells of a spent budget, and no skill's turn has been used.
    if (hasCode(error, "budget_spent") && !run.skill) throw error;
    // A person who is there gets the refusal. Otherwise it must reach them, and must not use up every turn.
    if (chosen !== "auto" && !(await readRun(env, run.id))) throw error;
    Object.assign(run, { status: "failed", reason: faultOf(error) });
  }
  try {
    await saveRun(env, run, { alert: !options.attended });
  } catch (error) {
    if (!options.attended) await sendAlerts(host, options, alertsOf(env, run, CHAT_CHANNELS));
    throw error;
  }
  await auditIfNoCandidate(client, run);
  return run;
}

/** With a broken manifest there is nobody to tell from here, so the failure is left for `watch` to announce. */
async function hostFor(source: HostSource, chosen: Target | "auto"): Promise<Host> {
  try {
    return readHost(source);
  } catch (error) {
    const failure: Run = { ...newRun({ skill: "", profile: "" }), status: "failed", reason: faultOf(error) };
    if (chosen === "auto") await saveRun(source.env, failure, { alert: true });
    throw error;
  }
}

/** Settles earlier runs, then takes one skill as far as the request for approval. */
export async function improve(
  source: HostSource,
  chosen: Target | "auto",
  options: ImproveOptions,
): Promise<Improvement> {
  const host = await hostFor(source, chosen);
  const { env, state } = host;
  const client = clientFor(host, "improve");
  const lock = await acquire(state, OPTIMISER_LOCK, 500);
  if (!lock) throw new BridgeError("state_unavailable", "Another improve is running.", "Wait until it has ended.");
  const settleAndAlert = async (): Promise<void> => {
    const settling = { env, state, client, attended: false, optimising: true };
    const checks = await settleAll(settling, (await readRuns(env)).runs, options.log);
    for (const { status, detail } of checks) if (status !== "pass") options.log(detail);
    await sendAlerts(host, options);
  };
  try {
    await settleAndAlert();
    const run = await runOne(host, client, chosen, options);
    await settleAndAlert();
    return viewOf(state, (await readRun(env, run.id)) ?? run);
  } finally {
    lock.release();
  }
}
