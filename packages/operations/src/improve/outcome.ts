import { existsSync } from "node:fs";
import { compact, stateDirectory } from "@hermes-action/base";
import type { HostSource } from "@hermes-action/host";
import { clientFor } from "../host.js";
import { describeRun, filesOf, type Run, readRuns } from "./runs.js";
import { settle } from "./settle.js";

/** A run as the command line reports it. */
export interface Improvement extends Pick<Run, "id" | "status" | "skill" | "profile" | "reason"> {
  ok: boolean;
  approvalId?: string;
  /** The paths of those that exist. */
  log?: string;
  candidate?: string;
  backup?: string;
  summary: string;
}

export function viewOf(state: string, run: Run): Improvement {
  const { id, status, skill, profile, reason } = run;
  const files = filesOf(state, run);
  const [log, candidate, backup] = [files.log, files.candidate, files.backup].map((path) =>
    existsSync(path) ? path : undefined,
  );
  const ok = ["applied", "awaiting_approval", "skipped"].includes(status);
  const approvalId = run.change && status !== "failed" ? id : undefined;
  return compact({
    ok,
    id,
    status,
    skill,
    profile,
    reason,
    approvalId,
    log,
    candidate,
    backup,
    summary: describeRun(state, run),
  });
}

/** Carries out a decision that a person has just made. Undefined if no run of this state directory asked for it. */
export async function settleImprovement({ env }: HostSource, id: string): Promise<Improvement | undefined> {
  const state = stateDirectory(env);
  // An earlier release may have left the run as a file.
  await readRuns(env);
  // No setting bears on it: the approval has frozen them.
  const run = await settle({ env, state, client: clientFor({ env }, "improve"), attended: true }, id);
  return run && viewOf(state, run);
}
