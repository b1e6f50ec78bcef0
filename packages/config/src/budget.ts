import { isLoopbackHost } from "@hermes-action/base";
import * as v from "valibot";
import { section, someOf } from "./shapes.js";
import * as is from "./values.js";

export const amount = v.pipe(
  v.number("must be a number"),
  v.finite("must be a number"),
  v.minValue(0, "must not be negative"),
);

const currency = is.matching(/^[A-Z]{3}$/, "must be a code such as USD or JPY");

const date = v.pipe(
  is.text,
  v.check((text) => new Date(text).toJSON()?.slice(0, 10) === text, "must be a date such as 2030-01-31"),
);

/** A key is sent there. */
const isSafeRoot = (text: string): boolean =>
  URL.canParse(text) && (text.startsWith("https:") || isLoopbackHost(new URL(text).hostname));

const service = {
  key_env: is.variableName,
  api_root: v.optional(v.pipe(is.url, v.check(isSafeRoot, "must be an https URL, or one on this machine"))),
};

const price = section({ name: is.label, server: v.optional(is.toolset), tools: someOf(is.toolGlob), amount, currency });

/** The manifest's `budget`. It is here because every run is held to it, and those do not load the host's code. */
export const budgetSchema = section({
  monthly_usd: v.optional(amount),
  included_providers: v.optional(is.list(is.label), []),
  fixed: v.optional(is.list(section({ name: is.label, amount, currency })), []),
  since: v.optional(date),
  x: v.optional(section({ ...service, usd_per_read: amount })),
  stripe: v.optional(section(service)),
  per_action: v.optional(is.list(price)),
});
export type BudgetSettings = v.InferOutput<typeof budgetSchema>;
