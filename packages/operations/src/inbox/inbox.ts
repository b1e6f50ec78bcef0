import { type Check, faultOf, pass } from "@hermes-action/base";
import { type Client, withStore } from "@hermes-action/core/internal";
import { clientFor, type Host } from "../host.js";
import { problem } from "../worded.js";
import { advance, type Round } from "./advance.js";
import { Folder } from "./folder.js";
import { take } from "./intake.js";
import { foldersOf, ID } from "./places.js";
import { TakenNotes, versionOf } from "./taken-notes.js";
import { startedEarlier } from "./work.js";

/** Finds the work that was submitted just before a crash or a failed write, whatever has become of its note since. */
async function recover(taken: TakenNotes, client: Client): Promise<void> {
  for (const entry of taken.entries.filter(({ work, refusal, done }) => !work && !done && refusal === undefined)) {
    const work = await startedEarlier(client, entry);
    if (work) taken.change(entry, { work });
  }
}

/** Turns the notes in a folder of the vault into jobs, and their answers into notes. It is for the holder of `watch`'s lock. */
export class Inbox {
  readonly #log: (line: string) => void;
  readonly #folder = new Folder();
  readonly #retryAt = new Map<string, number>();
  #opened?: { host: Host; client: Client };

  constructor(log: (line: string) => void) {
    this.#log = log;
  }

  /** How long until the notes that were changing at the last round will have settled. */
  get unsettledMs(): number {
    return this.#folder.unsettledMs;
  }

  async serve(host: Host, { mayTake }: { mayTake: boolean }): Promise<Check[]> {
    const folders = await foldersOf(host);
    if (Array.isArray(folders)) return folders;
    if (mayTake && this.#opened?.host !== host) this.#opened = { host, client: clientFor(host, "inbox") };
    if (!this.#opened) return [];
    const { client } = this.#opened;
    const round = { host, client, ...folders, retryAt: this.#retryAt, log: this.#log };
    return withStore(host.env, (store) => this.#run({ ...round, taken: new TakenNotes(store) }, mayTake));
  }

  async #run(round: Round, mayTake: boolean): Promise<Check[]> {
    const { client, taken, inbox, settleMs } = round;
    await recover(taken, client);
    const files = taken.asRecorded(this.#folder.scan(inbox, settleMs));
    taken.compareWith(files, settleMs);
    if (mayTake) await take(taken, client, files);
    // Nothing is started that is not on record.
    taken.save();

    const notes = new Map(files.map(({ name, note }) => [versionOf(name, note?.hash), note]));
    const faults: string[] = [];
    for (const entry of taken.entries.filter(({ done }) => !done)) {
      const note = mayTake ? notes.get(versionOf(entry.name, entry.hash)) : undefined;
      const request = note && "request" in note ? note.request : undefined;
      await advance(round, entry, request).catch((error: unknown) => faults.push(`${entry.name}: ${faultOf(error)}`));
    }
    if (faults.length > 0) return [problem(ID, (t) => t.noteKept(String(faults[0])))];
    const open = taken.entries.filter(({ done, work, goneAt }) => !done && (work || goneAt === undefined));
    return [pass(ID, `${inbox} is served. Notes without their last reply: ${open.length}.`)];
  }
}
