import { setTimeout as delay } from "node:timers/promises";
import { warn } from "@hermes-action/base";
import { alertChannels } from "../channels.js";
import { readRuns, runsDirectory } from "../improve/runs.js";
import { tendRuns } from "../improve/tend.js";
import { Inbox } from "../inbox/inbox.js";
import { unfinishedUnder } from "../site.js";
import type { CurrentSite } from "./current-site.js";
import { type Finding, type Outcome, runProbe } from "./probes/probe.js";

/** What `watch` does besides looking: the worker, the inbox, and approved changes to skills. */
export class Chores {
  readonly #current: CurrentSite;
  readonly #log: (line: string) => void;
  readonly #inbox: Inbox;

  constructor(current: CurrentSite, log: (line: string) => void) {
    this.#current = current;
    this.#log = log;
    this.#inbox = new Inbox(log);
  }

  /** A channel that is down keeps us waiting, so outcomes are only announced `withAlerts`. */
  async tend({ withAlerts }: { withAlerts: boolean }): Promise<Outcome[]> {
    const { site, client, fault, isBlind } = this.#current;
    // A fault of the store is the worker probe's to report.
    await client.call("recover", {});
    if (isBlind) return [];
    return [
      // The config that cannot be read may be the stricter one, so no note is taken under the last.
      await runProbe("inbox", () => this.#inbox.serve(site, { mayTake: fault === undefined })),
      await runProbe("improve", () => this.#improvements(withAlerts)),
    ];
  }

  /** For a single round, which also waits for the notes that have only just arrived. */
  async finish(signal: AbortSignal): Promise<Outcome[]> {
    const outcomes = await this.tend({ withAlerts: true });
    const waitMs = this.#inbox.unsettledMs;
    if (waitMs === 0) return outcomes;
    await delay(waitMs + 20, undefined, { signal }).catch(() => {});
    return this.tend({ withAlerts: true });
  }

  async #improvements(withAlerts: boolean): Promise<Finding> {
    const { site, client, readings } = this.#current;
    const { state } = site;
    const { runs, faults } = readings.of("improvements", [runsDirectory(state)], () => readRuns(state));
    const channels = withAlerts ? alertChannels(site) : [];
    const marks = unfinishedUnder(site, "improvement");
    const notes = [...faults, ...(marks ? [`Skill improvement is not set up. ${marks}`] : [])];
    const checks = await tendRuns({ state, client, attended: false }, runs, { site, channels }, this.#log);
    return [...checks, ...notes.map((note) => warn("improve", note))];
  }
}
