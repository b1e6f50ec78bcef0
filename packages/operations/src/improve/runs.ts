import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { faultOf } from "../faults.js";
import { readStored, writeStored } from "../stored.js";

const STATES = [
  "running",
  /** The optimiser could not run, or left nothing. */
  "failed",
  /** Its candidate did not pass our checks. */
  "discarded",
  "awaiting_approval",
  "applied",
  "rejected",
  "expired",
  /** The skill was changed in the meantime. */
  "stale",
] as const;

const shape = v.object({
  /** Also the id of its approval. */
  id: v.pipe(v.string(), v.uuid()),
  status: v.picklist(STATES),
  /** Both are empty for a weekly run that could not even choose a skill. */
  skill: v.string(),
  profile: v.string(),
  startedAt: v.number(),
  /** Set once the optimiser has been started. */
  estimatedUsd: v.optional(v.number()),
  reason: v.optional(v.string()),
  change: v.optional(v.object({ path: v.string(), before: v.string(), after: v.string() })),
  /** Set where nobody saw its end at a terminal: the channels that have been told of it. */
  told: v.optional(v.array(v.string())),
});

/** One attempt to improve a skill. */
export type Run = v.InferOutput<typeof shape>;

export const runsDirectory = (state: string): string => join(state, "improvements");
export const filesOf = (
  state: string,
  { id }: Pick<Run, "id">,
): Record<"directory" | "log" | "candidate" | "backup" | "work", string> => {
  const directory = join(runsDirectory(state), id);
  const [log, candidate] = [join(directory, "output.log"), join(directory, "candidate.md")];
  return { directory, log, candidate, backup: join(directory, "backup.md"), work: join(directory, "work") };
};

export const isOpen = ({ status }: Run): boolean => status === "running" || status === "awaiting_approval";

export function readRun(state: string, id: string): Run | undefined {
  return readStored(join(runsDirectory(state), `${id}.json`), shape, "Delete it; that forgets one improvement run.");
}

export function saveRun(state: string, run: Run): Run {
  writeStored(join(runsDirectory(state), `${run.id}.json`), run);
  return run;
}

/** Oldest first. A record that cannot be read hides no other. */
export function readRuns(state: string): { runs: Run[]; faults: string[] } {
  const directory = runsDirectory(state);
  const faults: string[] = [];
  const read = <T>(reading: () => T[]): T[] => {
    try {
      return reading();
    } catch (error) {
      faults.push(faultOf(error));
      return [];
    }
  };
  const names = read(() => (statSync(directory, { throwIfNoEntry: false }) ? readdirSync(directory) : []));
  const runs = names
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => read(() => [readRun(state, name.slice(0, -".json".length)) ?? []].flat()));
  return { runs: runs.sort((a, b) => a.startedAt - b.startedAt), faults };
}
