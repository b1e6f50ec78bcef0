import { isDeepStrictEqual } from "node:util";
import { unlessFaulty } from "@hermes-action/base";
import { unlessStoreFails } from "@hermes-action/engine";
import { BOT_ID, type BotRecord, type Store } from "@hermes-action/jobs";

/** The bot's record, which only the worker writes. It goes on in memory if the store fails, since /stop must work. */
export class BotMemory {
  readonly #store: Store;
  #record: BotRecord;

  constructor(store: Store) {
    this.#store = store;
    this.#record = unlessFaulty(() => store.bot.find(BOT_ID)) ?? { id: BOT_ID };
  }

  get record(): Readonly<BotRecord> {
    return this.#record;
  }

  change(fields: Partial<BotRecord>): void {
    const next = JSON.parse(JSON.stringify({ ...this.#record, ...fields })) as BotRecord;
    if (isDeepStrictEqual(next, this.#record)) return;
    this.#record = next;
    unlessStoreFails(() => this.#store.bot.put(next));
  }
}
