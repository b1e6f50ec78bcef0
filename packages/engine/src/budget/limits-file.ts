import { Limits, readJsonObject } from "@hermes-action/base";
import { limitsPath } from "@hermes-action/runtime/home";
import * as v from "valibot";

const MAX_BYTES = 1024 * 1024;

/** A damaged one counts as none, so that the manifest is looked for in its usual place. `host plan` shows it. */
export function readLimits(root: string): Limits | undefined {
  const stored = readJsonObject(limitsPath(root), MAX_BYTES);
  return v.is(Limits, stored) ? stored : undefined;
}
