import { type Check, fail, faultOf, warn } from "@hermes-action/base";
import { localeOf } from "@hermes-action/config";
import { withStore } from "@hermes-action/core/internal";
import { alertChannels, deliverAlerts } from "../alerts.js";
import { unfinishedUnder } from "../host.js";
import { checkHost, LISTING } from "../probes/check-host.js";
import { type Outcome, runProbe, type View } from "../probes/probe.js";
import { problem } from "../worded.js";
import { queueBrief } from "./brief.js";
import type { CurrentHost } from "./current-host.js";
import { saveFallbackChannels } from "./fallback-channels.js";
import { INVESTIGATION, investigate, PAUSE_MS } from "./investigate.js";
import { followOutages } from "./outages.js";
import { pauseOf } from "./pause.js";
import { describeProblem, Problems } from "./problems.js";
import { relayAnswers } from "./relay.js";

const SWITCH = "model:switch";

export interface WatchdogOptions {
  /** False where another process holds the lock: it only checks then. */
  owned: boolean;
  /** Alert at first sight, since there will be no second check. */
  atOnce: boolean;
  signal: AbortSignal;
  log(line: string, level?: "info" | "warn"): void;
}

function checkAlertSettings({ host }: View): Check[] {
  const marks = unfinishedUnder(host, "alerts");
  const notes = marks ? [`The manifest's alerts are left out, so the defaults apply. ${marks}`] : [];
  if (alertChannels(host).length === 0 && !host.manifest.alerts?.channels)
    notes.push("Nobody is alerted. Set up telegram or slack in config.yaml.");
  return notes.map((note) => warn("alerts", note));
}

const checksOf = (outcomes: readonly Outcome[]): Check[] =>
  outcomes.flatMap(({ checks }) => checks.map(({ id, status, detail }) => ({ id, status, detail })));

/** One check of the host after another, and the alerts for what has changed between them. */
export class Watchdog {
  readonly #current: CurrentHost;
  readonly #options: WatchdogOptions;
  readonly #problems: Problems;
  #saveFault?: string;
  #switching: Outcome = { probe: SWITCH, checks: [], conclusive: false };
  #following?: Promise<void>;
  #refused?: { host: View["host"]; at: number; outcome: Outcome };

  constructor(current: CurrentHost, options: WatchdogOptions) {
    this.#current = current;
    this.#options = options;
    this.#problems = new Problems(current.host.env, options);
  }

  /** Whether something has been seen once, and wants a second check soon. */
  hasUnconfirmed(): boolean {
    return this.#problems.open.some(({ confirmed }) => !confirmed);
  }

  /** `tasks` are the outcomes of the other work that `watch` does. */
  async sweep(now: number, tasks: readonly Outcome[]): Promise<Check[]> {
    const { host, client, cache, isFallback } = this.#current;
    const problems = this.#problems;
    problems.language = localeOf(host.config).language;
    // A fault of the store is reported when the problems are saved.
    await problems.load().catch(() => {});
    const pause = await pauseOf(host, now);
    // A config that cannot be read may be the one with a new ban.
    if (this.#options.owned && !pause.isPaused && !this.#current.fault) await this.#followOutages(host, now);
    const view: View = {
      host,
      client,
      cache,
      now,
      ...pause,
      outages: await withStore(host.env, (store) => store.controls.outages()).catch(() => ({})),
      isOpen: (id) => problems.isOpen(id),
    };
    const settings = await runProbe("config", () => this.#current.check());
    const outcomes = isFallback ? [settings] : [settings, ...(await checkHost(view)), ...tasks];
    if (!this.#options.owned) return checksOf(outcomes);

    outcomes.push(this.#switching);
    outcomes.push(await runProbe("brief", () => queueBrief(host, client, now)));
    if (!isFallback) outcomes.push(await runProbe("relay", () => relayAnswers(host, now)));
    if (!isFallback) saveFallbackChannels(host);
    // A profile that has left both the manifest and the machine takes its problems along.
    const probes = new Set([INVESTIGATION, ...outcomes.map(({ probe }) => probe)]);
    const isListed = outcomes.some(({ probe, conclusive }) => probe === LISTING && conclusive);
    const orphans = problems.open.filter(({ probe }) => isListed && !probes.has(probe));
    for (const outcome of [...outcomes, ...orphans.map(({ probe }) => ({ probe, checks: [], conclusive: true }))])
      this.#record(outcome, now);
    const investigation = await this.#investigate(view);
    this.#record(investigation, now);
    await this.#save();
    const delivery = { ...this.#options, isFallback, save: () => this.#save() };
    const alerts = [...checkAlertSettings(view), ...(await deliverAlerts(host, problems.alerts, delivery))];
    const unsaved = this.#saveFault ? [fail("watch", `A restart may repeat alerts. ${this.#saveFault}`)] : [];
    return [...checksOf([...outcomes, investigation]), ...alerts, ...unsaved];
  }

  /** A model that is down can take minutes to say so, and the other checks do not wait for that. */
  async #followOutages(host: View["host"], now: number): Promise<void> {
    const follow = (): Promise<Check[]> =>
      followOutages(host, now).then(
        () => [],
        (error: unknown) => [problem(SWITCH, (t) => t.cannotSwitch(faultOf(error)))],
      );
    this.#following ??= runProbe(SWITCH, follow).then((outcome) => {
      [this.#switching, this.#following] = [outcome, undefined];
    });
    if (this.#options.atOnce) await this.#following;
  }

  /** Each refusal is an event in the audit log, so the next try waits, unless the settings change. */
  async #investigate(view: View): Promise<Outcome> {
    const { host, now } = view;
    if (this.#refused?.host === host && Math.abs(now - this.#refused.at) < PAUSE_MS) return this.#refused.outcome;
    const check = () => (this.#current.fault ? undefined : investigate(view, this.#problems.open));
    const outcome = await runProbe(INVESTIGATION, check);
    const isRefused = outcome.conclusive && outcome.checks.some(({ status }) => status === "fail");
    this.#refused = isRefused ? { host, at: now, outcome } : undefined;
    return outcome;
  }

  #record(outcome: Outcome, now: number): void {
    for (const changed of this.#problems.record(outcome, now, this.#options))
      this.#options.log(describeProblem(changed, true), changed.endedAt === undefined ? "warn" : "info");
  }

  /** On a full disk the alerts matter most, so they go out even if they cannot be noted. */
  async #save(): Promise<void> {
    try {
      await this.#problems.save();
      this.#saveFault = undefined;
    } catch (error) {
      this.#saveFault = faultOf(error);
    }
  }
}
