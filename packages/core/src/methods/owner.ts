// The owner's switches, and the record of a day.
import type { Verification } from "@hermes-action/audit";
import {
  type AuditEvent,
  Budget,
  Controls,
  clipToBytes,
  Day,
  GRANT_STATES,
  Grant,
  GrantTerms,
  isRecord,
  PauseReport,
} from "@hermes-action/base";
import { amount, values as is } from "@hermes-action/config";
import { ROLES } from "@hermes-action/engine/context";
import { zoneOf } from "@hermes-action/reports/zone";
import * as v from "valibot";
import {
  byId,
  engine,
  id,
  LOCAL,
  limit,
  nothing,
  optionalText,
  options,
  PEOPLE,
  reports,
  since,
  time,
} from "./common.js";
import { method } from "./method.js";

const amounts = v.optional(
  v.record(
    is.nonEmptyText,
    v.pipe(v.union([is.text, v.number()], "must be a number"), v.transform(String)),
    "must map arguments to numbers",
  ),
);
const grantTerms = options({
  from: id,
  forSeconds: v.optional(is.duration(366)),
  maxUses: v.optional(is.count(1, 1_000_000)),
  perDay: v.optional(is.count(1, 1_000_000)),
  any: v.optional(is.list(is.nonEmptyText)),
  max: amounts,
  total: amounts,
});

export const METHODS = {
  /** Return a page of the audit log, newest first. `before` is the `eventId` that the last page ended with. */
  "audit.list": method({
    roles: LOCAL,
    needs: "store",
    input: options({ since, id: optionalText, before: optionalText, limit: v.optional(is.count(1, 20_000), 1000) }),
    output: v.object({ events: v.array(v.custom<AuditEvent>(isRecord)), damagedLines: v.number() }),
    run: async (context, input) => (await reports()).listEvents(context, input),
  }),

  /** Check the audit log's chain, and with `head` that it still holds an earlier head. */
  "audit.verify": method({
    roles: LOCAL,
    needs: "store",
    input: options({ head: optionalText }),
    output: v.custom<Verification>(isRecord),
    run: async (context, input) => (await reports()).verify(context, input),
  }),

  /** Stop all running work, and let no action start until a person resumes. */
  pause: method({
    roles: ROLES,
    needs: "store",
    // A stop is never refused over its reason.
    input: options({
      reason: v.optional(
        v.pipe(
          is.text,
          v.transform((text) => clipToBytes(text.trim(), 2000) || undefined),
        ),
      ),
    }),
    output: PauseReport,
    run: async (context, input) => (await engine()).pause(context, input),
  }),

  /** End the pause. What had a yes and had not started needs a new one. */
  resume: method({
    roles: PEOPLE,
    needs: "store",
    input: nothing,
    output: v.object({ wasPaused: v.boolean() }),
    run: async (context) => (await engine()).resume(context),
  }),

  /** Tell whether everything is paused or the owner is away, and how much runs and waits. */
  controls: method({
    roles: ROLES,
    needs: "store",
    input: nothing,
    output: Controls,
    run: async (context) => (await engine()).controls(context),
  }),

  /** Hold approvals that are not urgent, and the schedules that make them, until a time. */
  "away.start": method({
    roles: PEOPLE,
    needs: "store",
    input: options({ until: time }),
    output: Controls,
    run: async (context, input) => (await engine()).setAway(context, input),
  }),

  /** End the time away now. */
  "away.end": method({
    roles: PEOPLE,
    needs: "store",
    input: nothing,
    output: Controls,
    run: async (context) => (await engine()).setAway(context, {}),
  }),

  /** Return what a grant would allow, without making it. */
  "grants.preview": method({
    roles: PEOPLE,
    needs: "config",
    input: grantTerms,
    output: GrantTerms,
    run: async (context, input) => (await engine()).grants.preview(context, input),
  }),

  /** Say yes to actions like this one, within limits and for a time. */
  "grants.add": method({
    roles: PEOPLE,
    needs: "config",
    input: grantTerms,
    output: Grant,
    run: async (context, input) => (await engine()).grants.add(context, input),
  }),

  /** List grants, newest first, with how much of each is used. */
  "grants.list": method({
    roles: [...PEOPLE, "automation"],
    needs: "store",
    input: options({ status: v.optional(is.oneOf(GRANT_STATES)), limit }),
    output: v.array(Grant),
    run: async (context, input) => (await engine()).grants.list(context, input, zoneOf(context)),
  }),

  /** End a grant now. */
  "grants.revoke": method({
    roles: PEOPLE,
    needs: "store",
    input: byId,
    output: Grant,
    run: async (context, input) => (await engine()).grants.revoke(context, input, zoneOf(context)),
  }),

  /** Return what happened on a day in the owner's zone, and what waits now. */
  today: method({
    roles: PEOPLE,
    needs: "store",
    input: options({ date: optionalText }),
    output: Day,
    run: async (context, input) => (await reports()).today(context, input),
  }),

  /** Return the same for the time from `from` until now. */
  "record.since": method({
    roles: ["automation"],
    needs: "store",
    input: options({ from: v.unwrap(since), timeZone: optionalText }),
    output: Day,
    run: async (context, input) => (await reports()).since(context, input),
  }),

  /** Return where this month's budget stands, or null if there is none. */
  "budget.show": method({
    roles: ROLES.filter((role) => role !== "agent"),
    needs: "store",
    input: nothing,
    output: v.nullable(Budget),
    run: async (context) => (await engine()).budget.show(context),
  }),

  /** Set this month's limit, above the manifest's. */
  "budget.raise": method({
    roles: PEOPLE,
    needs: "store",
    input: options({ usd: amount }),
    output: Budget,
    run: async (context, input) => (await engine()).budget.raise(context, input),
  }),
};
