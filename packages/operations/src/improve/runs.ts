import { existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import {
  DAY_MS,
  type Env,
  faultOf,
  importedPath,
  readStored,
  shellQuote,
  shortId,
  stateDirectory,
  storePath,
  visible,
} from "@hermes-action/base";
import { userLocale } from "@hermes-action/config";
import { withStore } from "@hermes-action/core/internal";
import { ImprovementRecord, type Store } from "@hermes-action/jobs";
import { CHAT_CHANNELS, type ChatChannel, PendingAlerts } from "@hermes-action/notify";
import * as v from "valibot";
import { TEXTS } from "../texts.js";

/** An outcome that an earlier release has left untold is no longer news after this. */
const NEWS_FOR_MS = 7 * DAY_MS;

export type Run = ImprovementRecord;

export interface Runs {
  runs: Run[];
  /** Why others cannot be read. */
  faults: string[];
}

/** As earlier releases wrote it. `told` lists the channels that know of an end which nobody saw at a terminal. */
const runFile = v.object({ ...ImprovementRecord.entries, told: v.optional(v.array(v.string())) });

const runsDirectory = (state: string): string => join(state, "improvements");
export const filesOf = (
  state: string,
  { id }: Pick<Run, "id">,
): Record<"directory" | "log" | "candidate" | "backup" | "work", string> => {
  const directory = join(runsDirectory(state), id);
  const [log, candidate] = [join(directory, "output.log"), join(directory, "candidate.md")];
  return { directory, log, candidate, backup: join(directory, "backup.md"), work: join(directory, "work") };
};

export const isOpen = ({ status }: Run): boolean => status === "running" || status === "awaiting_approval";

export function describeRun(state: string, run: Run, t = TEXTS.en): string {
  const { log, backup } = filesOf(state, run);
  if (run.status === "applied" && run.change)
    return t.skillChanged(run.skill, run.profile, `cp ${shellQuote(backup)} ${shellQuote(run.change.path)}`);
  if (run.status === "awaiting_approval")
    return `The skill ${run.skill} of ${run.profile} has a candidate that waits for approval.\nTo decide: hermes-action approvals approve ${shortId(run.id)}`;
  const reason = run.reason ?? (run.status === "expired" ? "Its approval has expired." : "The change was rejected.");
  return `${t.notImproved(run.skill, run.profile, reason)}${run.reason && existsSync(log) ? `\n${t.output(log)}` : ""}`;
}

/** The approval's own message tells of a request, a no and an expiry. */
export function alertsOf(env: Env, run: Run, channels: readonly ChatChannel[]): PendingAlerts {
  const alerts = new PendingAlerts();
  if (["applied", "failed", "discarded", "stale"].includes(run.status))
    for (const channel of channels)
      alerts.add(
        channel,
        `improvement:${run.id}`,
        visible(describeRun(stateDirectory(env), run, TEXTS[userLocale(env).language])),
      );
  return alerts;
}

function put(env: Env, store: Store, run: Run, channels: readonly ChatChannel[]): void {
  alertsOf(env, run, channels).commit(store, () => store.improvements.put(run));
}

/** With `alert`, an end that is news is put into the outbox. */
export function saveRun(env: Env, run: Run, { alert = false } = {}): Promise<void> {
  return withStore(env, (store) => put(env, store, run, alert ? CHAT_CHANNELS : []));
}

export function readRun(env: Env, id: string): Promise<Run | undefined> {
  return withStore(env, (store) => store.improvements.find(id));
}

/** An older `improve` may still be at work and write its file again, so a running run is replaced, and no other. */
function importRun(env: Env, store: Store, path: string): void {
  const found = readStored(path, runFile, "Delete it; that forgets one improvement run.");
  if (!found) return;
  const { told, ...run } = found;
  const isNews = told !== undefined && Date.now() - run.startedAt < NEWS_FOR_MS;
  const untold = CHAT_CHANNELS.filter((channel) => isNews && !told.includes(channel));
  store.atomically(() => {
    if ((store.improvements.find(run.id)?.status ?? "running") === "running") put(env, store, run, untold);
  });
  renameSync(path, importedPath(path));
}

/** Oldest first, with those that an earlier release left as files. A record that cannot be read hides no other. */
export async function readRuns(env: Env): Promise<Runs> {
  const state = stateDirectory(env);
  const directory = runsDirectory(state);
  const runs: Run[] = [];
  const faults: string[] = [];
  const note = (error: unknown): void => void faults.push(faultOf(error));
  const each = (items: readonly string[], work: (item: string) => void): void => {
    for (const item of items) {
      try {
        work(item);
      } catch (error) {
        note(error);
      }
    }
  };
  if (existsSync(storePath(state)) || existsSync(directory))
    await withStore(env, (store) => {
      const files = existsSync(directory) ? readdirSync(directory).filter((name) => name.endsWith(".json")) : [];
      each(files, (name) => importRun(env, store, join(directory, name)));
      each(store.improvements.ids(), (id) => runs.push(...[store.improvements.find(id) ?? []].flat()));
    }).catch(note);
  return { runs: runs.sort((a, b) => a.startedAt - b.startedAt), faults };
}
