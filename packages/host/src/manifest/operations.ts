import { amount, budgetSchema, values as is, section, someOf } from "@hermes-action/config";
import * as v from "valibot";
import { secretName, word } from "./shapes.js";

const span = v.optional(is.duration(7));

const alerts = section({
  channels: v.optional(is.list(is.oneOf(["telegram", "slack"]))),
  pipeline: v.optional(is.label),
  switch_model: v.optional(is.flag),
  interval: span,
  overdue_after: span,
  stuck_after: span,
  min_free_gb: v.optional(amount),
});

const brief = section({ at: is.matching(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time of day such as "07:30"') });

const innerPath = (rule: string): v.GenericSchema<string> =>
  is.matching(/^(?![/~]|(.*\/)?\.\.(\/|$))[^\p{Cc}]+$/u, rule);
const folder = innerPath("must be a folder inside the vault");

const inbox = section({
  folder: v.optional(folder, "Hermes/Inbox"),
  outbox: v.optional(folder, "Hermes/Outbox"),
  preset: v.optional(is.label),
  settle: v.optional(is.duration(1, 0), 10),
});

const optimiserModel = section({
  provider: is.label,
  name: is.label,
  base_url: v.optional(is.url),
  key_env: v.optional(secretName),
  price: v.optional(section({ input: amount, output: amount, cached_input: v.optional(amount) })),
});

const improvement = section({
  model: v.optional(optimiserModel),
  max_cost_usd: v.optional(amount, 5),
  command: v.optional(someOf(word)),
  candidate: v.optional(innerPath("must be a path inside the optimiser's directory")),
  env: v.optional(v.record(is.variableName, word, "must map names of variables to values"), {}),
  secrets: v.optional(is.list(secretName), []),
  tests: v.optional(
    is.list(
      v.union([is.nonEmptyText, someOf(word)], "must be a shell command, or a program and its arguments as a list"),
    ),
    [],
  ),
  timeout: v.optional(is.timeout, "2h"),
  estimated_cost_usd: v.optional(amount, 6),
  skills: v.optional(
    is.list(section({ profile: is.profile, skill: is.skill, tools: v.optional(someOf(is.toolGlob)) })),
    [],
  ),
});

/** The top-level keys that say how the host is run. */
export const operationsEntries = {
  budget: v.optional(budgetSchema),
  alerts: v.optional(alerts),
  brief: v.optional(brief),
  inbox: v.optional(inbox),
  improvement: v.optional(improvement),
};
