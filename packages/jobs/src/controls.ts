import * as v from "valibot";
import type { Database } from "./db/database.js";
import { Documents } from "./db/documents.js";
import { Outage } from "./records/operations.js";

const Control = v.variant("id", [
  v.object({ id: v.literal("outages"), profiles: v.record(v.string(), Outage) }),
  v.object({ id: v.literal("away"), until: v.number() }),
  v.object({ id: v.literal("resumed"), at: v.number() }),
  /** The last daily brief: the day that it was due on, and where its record ended. */
  v.object({ id: v.literal("brief"), date: v.string(), until: v.number(), auditHead: v.optional(v.string()) }),
  /** By profile and cron job, when the last output that `watch` has passed on was written. */
  v.object({ id: v.literal("relayed"), until: v.record(v.string(), v.number()) }),
]);
type Control = v.InferOutput<typeof Control>;

/** What the owner has switched on for a time, and when they were last briefed. */
export class Controls extends Documents<Control> {
  constructor(db: Database) {
    super(db, "controls", Control);
  }

  away(): { until: number } | undefined {
    const away = this.find("away");
    return away?.id === "away" && away.until > this.db.now() ? { until: away.until } : undefined;
  }

  /** By profile. */
  outages(): Record<string, Outage> {
    const outages = this.find("outages");
    return outages?.id === "outages" ? outages.profiles : {};
  }

  /** When the last pause ended. */
  resumedAt(): number | undefined {
    const resumed = this.find("resumed");
    return resumed?.id === "resumed" ? resumed.at : undefined;
  }

  relayedUntil(): Record<string, number> {
    const relayed = this.find("relayed");
    return relayed?.id === "relayed" ? relayed.until : {};
  }

  lastBrief(): Extract<Control, { id: "brief" }> | undefined {
    const brief = this.find("brief");
    return brief?.id === "brief" ? brief : undefined;
  }
}
