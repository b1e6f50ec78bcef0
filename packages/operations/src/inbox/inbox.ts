import { type Check, fail, pass } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import { faultOf } from "../faults.js";
import { clientFor, type Site } from "../site.js";
import { advance } from "./advance.js";
import { Folder } from "./folder.js";
import { take } from "./intake.js";
import { Ledger, versionOf } from "./ledger.js";
import { foldersOf, ID } from "./places.js";
import { startedEarlier } from "./work.js";

/** Turns the notes in a folder of the vault into jobs, and their answers into notes. It is for the holder of `watch`'s lock. */
export class Inbox {
  readonly #log: (line: string) => void;
  readonly #folder = new Folder();
  readonly #retryAt = new Map<string, number>();
  #ledger?: Ledger;
  #opened?: { site: Site; client: Client };

  constructor(log: (line: string) => void) {
    this.#log = log;
  }

  /** How long until the notes that were changing at the last round will have settled. */
  get unsettledMs(): number {
    return this.#folder.unsettledMs;
  }

  async serve(site: Site, { mayTake }: { mayTake: boolean }): Promise<Check[]> {
    const folders = foldersOf(site);
    if (Array.isArray(folders)) return folders;
    if (mayTake && this.#opened?.site !== site) this.#opened = { site, client: clientFor(site, "inbox") };
    if (!this.#opened) return [];
    const { client } = this.#opened;
    const ledger = this.#ledger ?? (await this.#recover(site, client));
    const sightings = this.#folder.scan(folders.inbox, folders.settleMs, site.config.context.encoding);
    ledger.compareWith(sightings, Date.now(), folders.settleMs);
    if (mayTake) await take(ledger, client, sightings);
    // Nothing is started that is not on record.
    ledger.save();

    const round = { site, client, ledger, ...folders, retryAt: this.#retryAt, log: this.#log };
    const notes = new Map(sightings.map(({ name, note }) => [versionOf(name, note?.hash), note]));
    const faults: string[] = [];
    for (const entry of ledger.entries.filter(({ done }) => !done)) {
      const note = mayTake ? notes.get(versionOf(entry.name, entry.hash)) : undefined;
      const order = note && "order" in note ? note.order : undefined;
      await advance(round, entry, order).catch((error: unknown) => faults.push(`${entry.name}: ${faultOf(error)}`));
    }
    if (faults.length > 0) return [fail(ID, `A note cannot be answered, and is kept until it can. ${faults[0]}`)];
    const open = ledger.entries.filter(({ done, work, goneAt }) => !done && (work || goneAt === undefined));
    return [pass(ID, `${folders.inbox} is served. Notes without their last reply: ${open.length}.`)];
  }

  /** Finds the work that was submitted just before a crash, whatever has become of its note since. */
  async #recover(site: Site, client: Client): Promise<Ledger> {
    const ledger = new Ledger(site.state);
    for (const entry of ledger.entries.filter(({ work, refusal }) => !work && refusal === undefined))
      ledger.change(entry, { work: await startedEarlier(client, entry) });
    this.#ledger = ledger;
    return ledger;
  }
}
