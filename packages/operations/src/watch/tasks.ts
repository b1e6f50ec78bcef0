import { sleep, warn } from "@hermes-action/base";
import { unfinishedUnder } from "../host.js";
import { readRuns } from "../improve/runs.js";
import { settleAll } from "../improve/settle.js";
import { Inbox } from "../inbox/inbox.js";
import { type Outcome, runProbe } from "../probes/probe.js";
import type { CurrentHost } from "./current-host.js";

/** What `watch` does besides checking: the worker, the inbox, and approved changes to skills. */
export class Tasks {
  readonly #current: CurrentHost;
  readonly #log: (line: string) => void;
  readonly #inbox: Inbox;

  constructor(current: CurrentHost, log: (line: string) => void) {
    this.#current = current;
    this.#log = log;
    this.#inbox = new Inbox(log);
  }

  async run(): Promise<Outcome[]> {
    const { host, client, fault, isFallback } = this.#current;
    // A fault of the store is the worker probe's to report.
    await client.call("recover", {}).catch(() => {});
    if (isFallback) return [];
    return [
      // The config that cannot be read may be the stricter one, so no note is taken under the last.
      await runProbe("inbox", () => this.#inbox.serve(host, { mayTake: fault === undefined })),
      await this.#improvements(),
    ];
  }

  /** For a single round, which also waits for the notes that have only just arrived. */
  async finish(signal: AbortSignal): Promise<Outcome[]> {
    const outcomes = await this.run();
    const waitMs = this.#inbox.unsettledMs;
    if (waitMs === 0) return outcomes;
    await sleep(waitMs + 20, signal);
    return this.run();
  }

  async #improvements(): Promise<Outcome> {
    const { host, client } = this.#current;
    const { runs, faults } = await readRuns(host.env);
    const marks = unfinishedUnder(host, "improvement");
    const notes = [...faults, ...(marks ? [`Skill improvement is not set up. ${marks}`] : [])];
    const checks = await settleAll({ ...host, client, attended: false }, runs, this.#log);
    // A store that cannot be read does not mean that a change has been made.
    const conclusive = runs.length > 0 || faults.length === 0;
    return { probe: "improve", checks: [...checks, ...notes.map((note) => warn("improve", note))], conclusive };
  }
}
