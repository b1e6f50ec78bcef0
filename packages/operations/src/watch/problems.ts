import { renameSync } from "node:fs";
import { join } from "node:path";
import { BridgeError } from "@hermes-action/base";
import * as v from "valibot";
import { readStored, writeStored } from "../stored.js";
import type { Outcome } from "./probes/probe.js";

/** Bounds what a channel that is gone for good can pile up. */
const MAX_ENDED = 200;

const problem = v.object({
  id: v.string(),
  probe: v.string(),
  /** As it was first found. */
  detail: v.string(),
  since: v.number(),
  /** False while it has been seen only once, and may be a restart or a file in the middle of a write. */
  confirmed: v.boolean(),
  endedAt: v.optional(v.number()),
  /** How things stood when it ended. */
  resolution: v.optional(v.string()),
  /** What each channel has been told. */
  told: v.record(v.string(), v.picklist(["start", "end"])),
  investigated: v.optional(v.boolean()),
});
const shape = v.object({ problems: v.array(problem) });

export type Problem = v.InferOutput<typeof problem>;

const isOpen = ({ endedAt }: Problem): boolean => endedAt === undefined;

/** The problems that have started, and who knows of them. It outlives the process, so that nothing is told twice. */
export class Problems {
  all: Problem[] = [];
  readonly #path: string;
  #saved: string;

  constructor(stateDirectory: string, { owned }: { owned: boolean }) {
    this.#path = join(stateDirectory, "watch.json");
    try {
      this.all = readStored(this.#path, shape, "")?.problems ?? [];
    } catch (error) {
      // Alerting once more is better than not watching.
      if (!(error instanceof BridgeError) || error.code !== "store_corrupt") throw error;
      if (owned) renameSync(this.#path, `${this.#path}.damaged`);
    }
    this.#saved = JSON.stringify(this.all);
  }

  open(): Problem[] {
    return this.all.filter(isOpen);
  }

  /** Starts and ends problems by what one probe found, and returns those that changed. */
  record({ probe, checks, conclusive }: Outcome, now: number, { atOnce }: { atOnce: boolean }): Problem[] {
    const changed: Problem[] = [];
    const failed = new Map(checks.filter(({ status }) => status === "fail").map((check) => [check.id, check]));
    for (const known of this.open().filter((one) => one.probe === probe)) {
      if (failed.delete(known.id)) {
        if (!known.confirmed) changed.push(Object.assign(known, { confirmed: true }));
      } else if (!known.confirmed) {
        this.all.splice(this.all.indexOf(known), 1);
      } else if (conclusive) {
        const resolution = checks.find(({ id }) => id === known.id)?.detail;
        changed.push(Object.assign(known, { endedAt: now, resolution }));
      }
    }
    for (const { id, detail } of failed.values()) {
      const started = { id, probe, detail, since: now, confirmed: atOnce, told: {} };
      this.all.push(started);
      if (atOnce) changed.push(started);
    }
    return changed;
  }

  /** Drops what has ended, once every channel knows. */
  forgetTold(channels: readonly string[]): void {
    const owed = this.all.filter((one) => !isOpen(one) && channels.some((channel) => one.told[channel] !== "end"));
    const kept = new Set(owed.slice(-MAX_ENDED));
    this.all = this.all.filter((one) => isOpen(one) || kept.has(one));
  }

  save(): void {
    const now = JSON.stringify(this.all);
    if (now !== this.#saved) writeStored(this.#path, { problems: this.all });
    this.#saved = now;
  }
}
