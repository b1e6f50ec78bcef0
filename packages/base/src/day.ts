// The public shape of the record of a day, or of the time since the last brief. Times are ISO 8601 in UTC.
import * as v from "valibot";
import { Action } from "./action.js";
import { Controls } from "./owner.js";
import { Job } from "./views.js";

/** One line for people, in each language. */
const Headline = v.object({ en: v.string(), ja: v.string() });

export const Amount = v.object({
  /** A decimal such as `4.10`, as text so that it stays exact, or else whatever the argument holds. */
  value: v.string(),
  /** Only if the call names one. */
  currency: v.optional(v.string()),
  /** The service counts in cents or the like, and the call does not say of which currency. */
  inMinorUnits: v.optional(v.literal(true)),
});
export type Amount = v.InferOutput<typeof Amount>;

export const DayAction = v.object({
  ...v.pick(Action, ["id", "status", "code", "profile", "server", "tool", "allowedBy", "approvalId"]).entries,
  /** When it ended or, while it is under way, began. */
  at: v.string(),
  /** These three come from its arguments, and go with them. */
  headline: v.optional(Headline),
  recipients: v.array(v.string()),
  amount: v.optional(Amount),
});
export type DayAction = v.InferOutput<typeof DayAction>;

export const DayApproval = v.object({
  id: v.string(),
  kind: v.picklist(["calls", "task", "command", "skill"]),
  /** The preset, or the skill that it would change. */
  name: v.string(),
  expiresAt: v.string(),
  /** How many it has, and the first one's headline. */
  actions: v.number(),
  headline: v.optional(Headline),
});
export type DayApproval = v.InferOutput<typeof DayApproval>;

export const Day = v.object({
  /** The day in `timeZone` on which `from` lies. */
  date: v.string(),
  timeZone: v.string(),
  from: v.string(),
  until: v.string(),
  /** Those that ended, or began and have not ended, oldest first. */
  actions: v.array(DayAction),
  expired: v.array(DayApproval),
  /** How many runs of ours ended, and those that went wrong for a reason that no action tells. */
  jobs: v.object({ ended: v.number(), failed: v.array(v.pick(Job, ["id", "status", "presetName"])) }),
  /** Metered model use. `isPartial`: some has no price, or cannot be read. */
  cost: v.object({ usd: v.number(), isPartial: v.boolean() }),
  /** It lies so far back that records of it may have been erased. */
  mayBeIncomplete: v.boolean(),
  /** The rest is as it is now, whatever the day. */
  waiting: v.array(DayApproval),
  ...v.pick(Controls, ["pause", "away"]).entries,
  /** For `audit verify --head`. Absent while the log has no chain. */
  auditHead: v.optional(v.string()),
});
export type Day = v.InferOutput<typeof Day>;
