// What the built-in optimiser and a user's own command have in common.
import type { Client } from "@hermes-action/core/internal";
import { formatSpan } from "../format.js";
import type { Host } from "../host.js";
import type { Run } from "./runs.js";
import type { Settings } from "./settings.js";
import type { Skill } from "./skill.js";

export interface Attempt {
  host: Host;
  client: Client;
  settings: Settings;
  skill: Skill;
  /** Updated in place, so that the caller can record what is known if this throws. */
  run: Run;
  signal: AbortSignal;
  log(line: string): void;
}

export type Verdict = Pick<Run, "status" | "reason">;

/** A candidate with what the approver is told of it, or why there is none. `text` is kept either way. */
export type Found = { text: string; facts: string[] } | (Verdict & { text?: string });

export const timedOut = ({ timeout }: Settings): Verdict => ({
  status: "failed",
  reason: `The optimiser was stopped after ${formatSpan(timeout)}.`,
});
