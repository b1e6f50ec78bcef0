import { join } from "node:path";
import { BridgeError, configDirectory, type Env, unlessRefused } from "@hermes-action/base";
import {
  type BudgetSettings,
  budgetSchema,
  checkYaml,
  values as is,
  readYamlFile,
  section,
} from "@hermes-action/config";
import { hermesRoot, valueAt } from "@hermes-action/runtime/home";
import * as v from "valibot";
import { readLimits } from "./limits-file.js";

const Stated = section({ budget: v.optional(budgetSchema), timezone: v.optional(is.timeZone) });

/** The budget of one Hermes. */
export interface BudgetRules {
  root: string;
  manifest: string;
  monthlyUsd: number;
  included: string[];
  fixedUsd: number[];
  settings: BudgetSettings;
  timeZone?: string;
}

const invalid = (problems: string[]): BridgeError => new BridgeError("invalid_config", problems.join(" "), "");

/** A zone that is still marked TODO, or misspelt, is no reason to have no budget. */
function statedIn(document: unknown): v.InferOutput<typeof Stated> | undefined {
  const [budget, zone] = [valueAt(document, ["budget"]), valueAt(document, ["timezone"])];
  const checked = checkYaml(Stated, { budget, timezone: v.is(is.timeZone, zone) ? zone : undefined });
  return checked.ok ? checked.value : undefined;
}

function statedInFile(path: string): v.InferOutput<typeof Stated> | undefined {
  const file = unlessRefused(["invalid_config"], () => readYamlFile(path, invalid));
  return file && statedIn(file.value);
}

/**
 * From the manifest as it is now, whichever config the caller has. While it is missing or its budget unreadable, the
 * one that was last applied holds.
 */
function statedFor(env: Env): v.InferOutput<typeof Stated> & Pick<BudgetRules, "root" | "manifest"> {
  const root = hermesRoot(env);
  const applied = readLimits(root);
  const manifest = applied?.manifest ?? join(configDirectory(env), "host.yaml");
  return { root, manifest, ...(statedInFile(manifest) ?? statedIn(applied)) };
}

export const includedProviders = (env: Env): string[] => statedFor(env).budget?.included_providers ?? [];

export function budgetRulesOf(env: Env): BudgetRules | undefined {
  const { root, manifest, budget, timezone: timeZone } = statedFor(env);
  if (budget?.monthly_usd === undefined) return undefined;
  const fixedUsd = budget.fixed.flatMap(({ amount, currency }) => (currency === "USD" ? amount : []));
  return {
    root,
    manifest,
    monthlyUsd: budget.monthly_usd,
    included: budget.included_providers,
    fixedUsd,
    settings: budget,
    timeZone,
  };
}
