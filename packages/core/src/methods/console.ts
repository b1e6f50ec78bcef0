// The web console's devices, and what its pages show.
import { addDays, isRecord, LANGUAGES, type Locale, momentOf } from "@hermes-action/base";
import { values as is } from "@hermes-action/config";
import type * as shapes from "@hermes-action/engine/console";
import type { StoreContext } from "@hermes-action/engine/context";
import { sendableText } from "@hermes-action/engine/request";
import type { Costs, Health, Overview } from "@hermes-action/reports";
import { zoneOf } from "@hermes-action/reports/zone";
import * as v from "valibot";
import { id, nothing, optionalText, options, PEOPLE, reports, search } from "./common.js";
import { method } from "./method.js";

const pages = () => import("@hermes-action/engine/console");
const DEVICES = ["approver"] as const;
const shaped = <T>() => v.custom<T>(isRecord);
const language = v.optional(is.oneOf(LANGUAGES), "en");
const filter = {
  ...{ language, search, limit: v.optional(is.count(1, 1000), 50) },
  show: v.optional(is.oneOf(["trouble", "done", "not_done"])),
  lastDay: v.optional(
    v.pipe(
      is.text,
      v.check((date) => /^[2-8]\d{3}-\d\d-\d\d$/.test(date) && Date.parse(date) > 0, "must be a date, as YYYY-MM-DD"),
    ),
  ),
};

const localeOf = (context: StoreContext, { language }: Locale): Locale => ({ language, timeZone: zoneOf(context) });

function withEnd<T extends { lastDay?: string }>(context: StoreContext, input: T): T & { until?: number } {
  return input.lastDay ? { ...input, until: momentOf(addDays(input.lastDay, 1), "00:00", zoneOf(context)) } : input;
}

const Device = v.object({
  ...v.entriesFromList(["name", "principal", "origin", "pairedAt", "seenAt"], v.string()),
  status: v.picklist(["active", "revoked"]),
  hasPasskey: v.boolean(),
  revokedAt: optionalText,
});

export const METHODS = {
  /** Make the code that pairs one device, once, within minutes. It ends any earlier one. */
  "devices.offer": method({
    roles: ["operator"],
    needs: "store",
    input: nothing,
    output: v.object({ code: v.string(), expiresAt: v.string() }),
    run: async (context) => (await pages()).devices.offer(context),
  }),

  /** List the console's devices, newest first. */
  "devices.list": method({
    roles: PEOPLE,
    needs: "store",
    input: nothing,
    output: v.array(Device),
    run: async (context) => (await pages()).devices.list(context),
  }),

  /** Shut a device out now, also from a page that is open. */
  "devices.revoke": method({
    roles: PEOPLE,
    needs: "store",
    input: options({ name: is.nonEmptyText }),
    output: Device,
    run: async (context, input) => (await pages()).devices.revoke(context, input),
  }),

  /** Wait until anything has changed since the cursor `after`. */
  "console.wait": method({
    roles: DEVICES,
    needs: "store",
    input: options({ after: optionalText, timeoutSeconds: v.optional(is.count(1, 60), 20) }),
    output: v.object({ cursor: v.string() }),
    run: async (context, input) => (await pages()).activity.change(context, input),
  }),

  /** Return what every page shows. */
  "console.overview": method({
    roles: DEVICES,
    needs: "store",
    input: nothing,
    output: shaped<Overview>(),
    run: async (context) => (await reports()).overview(context),
  }),

  /** List what waits for a yes, and what has expired and can be asked again. */
  "console.waiting": method({
    roles: DEVICES,
    needs: "store",
    input: options({ language }),
    output: shaped<Record<"pending" | "expired", shapes.ApprovalRow[]>>(),
    run: async (context, input) => (await pages()).approvals.waiting(context, localeOf(context, input)),
  }),

  /** Return an approval in its parts. */
  "console.approval": method({
    roles: DEVICES,
    needs: "store",
    input: options({ id, language }),
    output: shaped<shapes.ApprovalPage>(),
    run: async (context, input) => (await pages()).approvals.page(context, input.id, localeOf(context, input)),
  }),

  /** List the latest receipts. */
  "console.receipts": method({
    roles: DEVICES,
    needs: "store",
    input: options({ ...filter, profile: v.optional(is.profile) }),
    output: v.array(shaped<shapes.ActionRow>()),
    run: async (context, input) =>
      (await pages()).activity.receipts(context, withEnd(context, input), localeOf(context, input)),
  }),

  /** Return a receipt in its parts. */
  "console.receipt": method({
    roles: DEVICES,
    needs: "store",
    input: options({ id, language }),
    output: shaped<shapes.ActionPage>(),
    run: async (context, input) => (await pages()).activity.receipt(context, input.id, localeOf(context, input)),
  }),

  /** Note what a person found when they checked an action. */
  "console.note": method({
    roles: DEVICES,
    needs: "store",
    input: options({
      id,
      found: v.optional(is.oneOf(["happened", "did_not_happen"])),
      text: v.optional(v.pipe(sendableText, v.maxLength(2000, "must be at most 2000 characters"))),
    }),
    output: v.null(),
    run: async (context, input) => (await pages()).activity.note(context, input),
  }),

  /** List the latest jobs. */
  "console.jobs": method({
    roles: DEVICES,
    needs: "store",
    input: options(filter),
    output: v.array(shaped<shapes.JobRow>()),
    run: async (context, input) =>
      (await pages()).activity.jobs(context, withEnd(context, input), localeOf(context, input)),
  }),

  /** Return a job with its log and receipts. */
  "console.job": method({
    roles: DEVICES,
    needs: "store",
    input: options({ id, language }),
    output: shaped<shapes.JobPage>(),
    run: async (context, input) => (await pages()).activity.job(context, input.id, localeOf(context, input)),
  }),

  /** Return a month's costs and decisions, by day. */
  "console.costs": method({
    roles: DEVICES,
    needs: "store",
    input: options({ month: optionalText }),
    output: shaped<Costs>(),
    run: async (context, input) => (await reports()).costs(context, input),
  }),

  /** Return the profiles with their servers, and the watchdog's open problems. */
  "console.health": method({
    roles: DEVICES,
    needs: "store",
    input: options({ language }),
    output: shaped<Health>(),
    run: async (context, input) => (await reports()).health(context, input),
  }),
};
