import { type Check, fail } from "@hermes-action/base";
import { alertChannels } from "../channels.js";
import { faultOf } from "../faults.js";
import { alert, describeProblem } from "./alerts.js";
import type { CurrentSite } from "./current-site.js";
import { INVESTIGATION, investigate, PAUSE_MS } from "./investigate.js";
import { keepLifeline } from "./lifeline.js";
import { type Outcome, runProbe, type View } from "./probes/probe.js";
import { Problems } from "./problems.js";
import { LISTING, survey } from "./survey.js";

export interface WatchdogOptions {
  /** False where another process holds the lock: it only looks then. */
  owned: boolean;
  /** Alert at first sight, since there will be no second look. */
  atOnce: boolean;
  log(line: string, level?: "info" | "warn"): void;
}

/** One look at the host after another, and the alerts for what has changed between them. */
export class Watchdog {
  readonly #current: CurrentSite;
  readonly #options: WatchdogOptions;
  readonly #problems: Problems;
  #saveFault?: string;
  #refused?: { site: View["site"]; at: number; outcome: Outcome };

  constructor(current: CurrentSite, options: WatchdogOptions) {
    this.#current = current;
    this.#options = options;
    this.#problems = new Problems(current.site.state, options);
  }

  /** Whether something has been seen once, and wants a second look soon. */
  isInDoubt(): boolean {
    return this.#problems.open().some(({ confirmed }) => !confirmed);
  }

  /** `chores` are the outcomes of the other work that `watch` does. */
  async sweep(now: number, chores: readonly Outcome[]): Promise<Check[]> {
    const { site, client, readings, isBlind } = this.#current;
    const problems = this.#problems;
    const isOpen = (id: string): boolean => problems.open().some((problem) => problem.id === id);
    const view: View = { site, client, readings, now, isOpen };
    const settings = await runProbe("config", () => this.#current.check());
    const outcomes = isBlind ? [settings] : [settings, ...(await survey(view)), ...chores];
    if (!this.#options.owned) return outcomes.flatMap(({ checks }) => checks);

    if (!isBlind) keepLifeline(site);
    // A profile that has left both the manifest and the machine takes its problems along.
    const probes = new Set([INVESTIGATION, ...outcomes.map(({ probe }) => probe)]);
    const isListed = outcomes.some(({ probe, conclusive }) => probe === LISTING && conclusive);
    const orphans = problems.open().filter(({ probe }) => isListed && !probes.has(probe));
    for (const outcome of [...outcomes, ...orphans.map(({ probe }) => ({ probe, checks: [], conclusive: true }))])
      this.#record(outcome, now);
    const inquiry = await this.#inquire(view);
    this.#record(inquiry, now);
    this.#save();
    const alerts = await alert(view, problems.all, () => this.#save());
    problems.forgetTold(alertChannels(site));
    this.#save();
    const unsaved = this.#saveFault ? [fail("watch", `A restart may repeat alerts. ${this.#saveFault}`)] : [];
    return [...[...outcomes, inquiry].flatMap(({ checks }) => checks), ...alerts, ...unsaved];
  }

  /** Each refusal is an event in the audit log, so the next try waits, unless the settings change. */
  async #inquire(view: View): Promise<Outcome> {
    const { site, now } = view;
    if (this.#refused?.site === site && Math.abs(now - this.#refused.at) < PAUSE_MS) return this.#refused.outcome;
    const look = () => (this.#current.fault ? undefined : investigate(view, this.#problems.open()));
    const outcome = await runProbe(INVESTIGATION, look);
    const isRefused = outcome.conclusive && outcome.checks.some(({ status }) => status === "fail");
    this.#refused = isRefused ? { site, at: now, outcome } : undefined;
    return outcome;
  }

  #record(outcome: Outcome, now: number): void {
    for (const problem of this.#problems.record(outcome, now, this.#options))
      this.#options.log(describeProblem(problem, true), problem.endedAt === undefined ? "warn" : "info");
  }

  /** On a full disk the alerts matter most, so they go out even if they cannot be noted. */
  #save(): void {
    try {
      this.#problems.save();
      this.#saveFault = undefined;
    } catch (error) {
      this.#saveFault = faultOf(error);
    }
  }
}
