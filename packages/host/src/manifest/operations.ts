import { values as is, section } from "@hermes-action/config";
import * as v from "valibot";
import { matching } from "./shapes.js";

const amount = v.pipe(
  v.number("must be a number"),
  v.finite("must be a number"),
  v.minValue(0, "must not be negative"),
);

const budget = section({
  monthly_usd: v.optional(amount),
  included_providers: v.optional(is.list(is.label), []),
  fixed: v.optional(
    is.list(section({ name: is.label, amount, currency: matching(/^[A-Z]{3}$/, "must be a code such as USD or JPY") })),
    [],
  ),
});

const span = v.optional(is.duration(7));

const alerts = section({
  channels: v.optional(is.list(is.oneOf(["telegram", "slack"]))),
  pipeline: v.optional(is.label),
  interval: span,
  overdue_after: span,
  stuck_after: span,
  min_free_gb: v.optional(amount),
});

/** The top-level keys that say how the host is run. `apply` puts none of them on the machine. */
export const operationsEntries = { budget: v.optional(budget), alerts: v.optional(alerts) };
