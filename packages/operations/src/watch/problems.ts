import { renameSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type Env,
  hasCode,
  importedPath,
  type Language,
  readStored,
  stateDirectory,
  unlessRefused,
  visible,
} from "@hermes-action/base";
import { clip } from "@hermes-action/channels";
import { withStore } from "@hermes-action/core/internal";
import { ProblemRecord, type Store } from "@hermes-action/jobs";
import { CHAT_CHANNELS, type ChatChannel, PendingAlerts } from "@hermes-action/notify";
import * as v from "valibot";
import { OPEN_PROBLEM } from "../alerts.js";
import type { Outcome } from "../probes/probe.js";
import { TEXTS } from "../texts.js";

const MAX_DETAIL = 1000;

/** As earlier releases wrote it to watch.json, with what each channel had been told. */
const problemInFile = v.object({
  ...ProblemRecord.entries,
  endedAt: v.optional(v.number()),
  /** How things stood when it ended. */
  resolution: v.optional(v.string()),
  told: v.record(v.string(), v.picklist(["start", "end"])),
});

export type Problem = Omit<v.InferOutput<typeof problemInFile>, "told"> & { resolutionWords?: ProblemRecord["words"] };

/** `isKnown`: whether the reader has been told of its start. */
export function describeProblem(problem: Problem, isKnown: boolean, language: Language = "en"): string {
  const { id, detail, words, since, endedAt, resolution, resolutionWords } = problem;
  const t = TEXTS[language];
  const whole = clip(visible(words?.[language] ?? detail), MAX_DETAIL);
  if (endedAt === undefined) return `${t.problem(id)}\n${whole}`;
  const title = (isKnown ? t.resolved : t.cameAndWent)(id, (endedAt - since) / 1000);
  // Most checks that pass say no more than the title does, and say it only in English.
  const now = resolutionWords?.[language] ?? (language === "en" ? resolution : undefined);
  return [title, t.was(whole.split("\n")[0] ?? ""), ...(now ? [t.now(visible(now))] : [])].join("\n");
}

const startKey = ({ id, since }: Problem): string => `${OPEN_PROBLEM} ${id} ${since}`;

/** A damaged row is dropped: alerting once more is better than not watching. */
function storedProblem(store: Store, id: string): Problem | undefined {
  return unlessRefused(["store_corrupt"], () => store.problems.find(id));
}

/** The open problems and their alerts. They are kept in memory too, so that watching goes on without the store. */
export class Problems {
  open: Problem[] = [];
  readonly alerts = new PendingAlerts();
  /** Of the alerts. */
  language: Language = "en";
  readonly #env: Env;
  /** A watch.json whose content the store does not have yet. */
  #oldFile?: string;
  #isLoaded = false;

  /** Only the holder of `watch`'s lock is `owned`, so an older `watch` never loses its file. */
  constructor(env: Env, { owned }: { owned: boolean }) {
    this.#env = env;
    const path = join(stateDirectory(env), "watch.json");
    try {
      const found = readStored(path, v.object({ problems: v.array(problemInFile) }), "");
      if (found) this.#oldFile = path;
      for (const { told, ...problem } of found?.problems ?? []) {
        const state = problem.endedAt === undefined ? "start" : "end";
        if (state === "start") this.open.push(problem);
        for (const channel of CHAT_CHANNELS.filter((name) => problem.confirmed && told[name] !== state))
          this.#alert(channel, problem, channel in told);
      }
    } catch (error) {
      if (!hasCode(error, "store_corrupt")) throw error;
      if (owned) renameSync(path, `${path}.damaged`);
    }
  }

  /** The stored problems are read once, and join those that were found while the store could not be read. */
  load(): Promise<void> {
    return withStore(this.#env, (store) => {
      const unknown = this.#isLoaded ? [] : store.problems.ids().filter((id) => !this.isOpen(id));
      this.open.push(...unknown.flatMap((id) => storedProblem(store, id) ?? []));
      this.#isLoaded = true;
      this.alerts.load(store);
    });
  }

  isOpen(id: string): boolean {
    return this.open.some((problem) => problem.id === id);
  }

  /** Starts and ends problems by what one probe found, adds their alerts, and returns those that changed. */
  record({ probe, checks, conclusive }: Outcome, now: number, { atOnce }: { atOnce: boolean }): Problem[] {
    const changed: Problem[] = [];
    const failed = new Map(checks.filter(({ status }) => status === "fail").map((check) => [check.id, check]));
    for (const known of this.open.filter((one) => one.probe === probe)) {
      if (failed.delete(known.id)) {
        if (!known.confirmed) changed.push(Object.assign(known, { confirmed: true }));
      } else if (conclusive || !known.confirmed) {
        this.open.splice(this.open.indexOf(known), 1);
        const passed = checks.find(({ id }) => id === known.id);
        if (known.confirmed)
          changed.push({ ...known, endedAt: now, resolution: passed?.detail, resolutionWords: passed?.words });
      }
    }
    for (const { id, detail, words } of failed.values()) {
      const started = { id, probe, detail, ...(words && { words }), since: now, confirmed: atOnce };
      this.open.push(started);
      if (atOnce) changed.push(started);
    }
    for (const channel of CHAT_CHANNELS) {
      for (const problem of changed) {
        const unsent = this.alerts.open(channel).find(({ key }) => key === startKey(problem));
        if (unsent) this.alerts.remove(unsent);
        this.#alert(channel, problem, !unsent);
      }
    }
    return changed;
  }

  async save(): Promise<void> {
    if (!this.#isLoaded) await this.load();
    await withStore(this.#env, (store) => {
      const ended = store.problems.ids().filter((id) => !this.isOpen(id));
      const changed = this.open.filter((problem) => !isDeepStrictEqual(problem, storedProblem(store, problem.id)));
      if (ended.length > 0 || changed.length > 0 || this.alerts.hasChanges)
        this.alerts.commit(store, () => {
          for (const id of ended) store.problems.remove(id);
          for (const problem of changed) store.problems.put(problem);
        });
      if (this.#oldFile) renameSync(this.#oldFile, importedPath(this.#oldFile));
      this.#oldFile = undefined;
    });
  }

  #alert(channel: ChatChannel, problem: Problem, isKnown: boolean): void {
    const key = problem.endedAt === undefined ? startKey(problem) : `problem ended ${problem.id} ${problem.since}`;
    this.alerts.add(channel, key, describeProblem(problem, isKnown, this.language));
  }
}
