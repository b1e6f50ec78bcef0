import { rmSync, statSync, writeFileSync } from "node:fs";
import {
  BridgeError,
  ensurePrivateDirectory,
  pausePath,
  readJsonObject,
  systemCode,
  visibleLine,
  writeFileAtomic,
} from "@hermes-action/base";
import * as v from "valibot";

const PauseRecord = v.object({
  since: v.number(),
  by: v.string(),
  reason: v.optional(v.string()),
  /** The root of the Hermes whose ESTOP files belong to it. */
  root: v.optional(v.string()),
  /** Set if it only follows this file of Hermes' own. */
  estop: v.optional(v.string()),
});
export type PauseRecord = v.InferOutput<typeof PauseRecord>;

export function describePause({ since, by, reason }: PauseRecord): string {
  const why = reason ? `: ${visibleLine(reason)}` : "";
  return `Everything is paused, by ${by} at ${new Date(since).toISOString()}${why}${/[.!?。！？]$/.test(why) ? "" : "."}`;
}

/**
 * The pause is a file, so that it holds with a damaged store and the hook sees it without opening one. Whatever
 * starts work looks for it inside its transaction, and whoever pauses takes the write lock after making the file.
 */
export class PauseFile {
  readonly #directory: string;
  readonly #path: string;

  constructor(stateDirectory: string) {
    this.#directory = stateDirectory;
    this.#path = pausePath(stateDirectory);
  }

  /** A file that cannot be understood is a pause too. */
  current(): PauseRecord | undefined {
    const stats = statSync(this.#path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const record = v.safeParse(PauseRecord, readJsonObject(this.#path, 65_536));
    return record.success ? record.output : { since: Math.floor(stats.mtimeMs), by: "unknown" };
  }

  /** The time by which deadlines are judged: it stands still during a pause. */
  deadlineTime(now: number): number {
    return Math.min(now, this.current()?.since ?? now);
  }

  assertAbsent(): void {
    const pause = this.current();
    if (pause)
      throw new BridgeError(
        "paused",
        describePause(pause),
        "A person ends that with `hermes-action resume` or /resume.",
      );
  }

  /** The first pause stands, unless it only followed Hermes' file. */
  begin(pause: PauseRecord): PauseRecord {
    const earlier = this.current();
    const text = JSON.stringify({ version: 1, ...pause, since: earlier?.since ?? pause.since });
    ensurePrivateDirectory(this.#directory);
    if (earlier?.estop && !pause.estop) writeFileAtomic(this.#path, text);
    try {
      // In place: on a full disk this still leaves an empty file, which is enough.
      if (!earlier) writeFileSync(this.#path, text, { flag: "wx", mode: 0o600, flush: true });
    } catch (error) {
      if (systemCode(error) !== "EEXIST" && !this.current()) throw error;
    }
    return this.current() ?? pause;
  }

  end(): void {
    rmSync(this.#path, { force: true, recursive: true });
  }
}
