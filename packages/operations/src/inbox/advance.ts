import { BridgeError, sha256 } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import { faultOf } from "../faults.js";
import type { Site } from "../site.js";
import { NotYet, readLinked } from "./context.js";
import type { Entry, Ledger } from "./ledger.js";
import type { Order } from "./note.js";
import { replyText, writeReply } from "./outbox.js";
import { LEFT_REPLY, type Reply, refusalReply, replyFor, waitingReply } from "./progress.js";
import { isNotesFault, start, startedEarlier, withdraw } from "./work.js";

const GIVE_UP_MS = 86_400_000;
const LONGEST_PAUSE_MS = 10 * 60_000;

/** What one round of the inbox works with. */
export interface Round {
  site: Site;
  client: Client;
  ledger: Ledger;
  vault: string;
  outbox: string;
  settleMs: number;
  /** When each entry that could not start is tried again. */
  retryAt: Map<string, number>;
  log(line: string): void;
}

const earlierVersions = ({ ledger }: Round, entry: Entry): Entry[] =>
  ledger.entries.filter((other) => other.name === entry.name && other !== entry && other.goneAt !== undefined);

/** Starts an entry's work, or refuses it, or says why it must wait. */
async function begin(round: Round, entry: Entry, order: Order): Promise<Reply | undefined> {
  const { site, client, ledger, vault, settleMs, retryAt } = round;
  const waitedMs = Date.now() - entry.takenAt;
  retryAt.delete(entry.id);
  try {
    const context = await readLinked(site, vault, order.context, settleMs).catch(async (error: unknown) => {
      if (error instanceof BridgeError)
        await client.call("requests.recordRefusal", { outcome: error.code }).catch(() => {});
      throw error;
    });
    const work = await start(client, entry, order, context);
    ledger.change(entry, { work });
    round.log(`The note ${entry.name} is ${work.kind} ${work.id}.`);
  } catch (error) {
    if (error instanceof NotYet && error.isBrief && waitedMs < LONGEST_PAUSE_MS) return undefined;
    if (!isNotesFault(error) && waitedMs < GIVE_UP_MS) {
      retryAt.set(entry.id, Date.now() + Math.min(waitedMs / 2, LONGEST_PAUSE_MS));
      return waitingReply(faultOf(error));
    }
    // An earlier try may have failed after its work was accepted.
    const work = await startedEarlier(client, entry);
    ledger.change(entry, work ? { work } : { refusal: faultOf(error), mayRepeat: true });
  }
  return undefined;
}

function deliver(round: Round, entry: Entry, reply: Reply): void {
  const { ledger, outbox, log } = round;
  const text = replyText(entry, reply);
  if (entry.reply?.hash !== sha256(text)) {
    // A note that has been mended takes over the reply that said what was wrong with it.
    const mended = earlierVersions(round, entry).findLast((other) => other.reply && !other.work);
    ledger.change(entry, { reply: writeReply(outbox, entry, text, entry.reply ?? mended?.reply) });
    log(`The note ${entry.name} has a reply: ${reply.status}.`);
  }
  if (reply.isLast) ledger.change(entry, { done: true });
}

/** Stops what a note no longer asks for. An earlier version may have been the first half of the one that is there. */
async function retire({ client, ledger }: Round, entry: Entry): Promise<void> {
  if (entry.goneAt === undefined || entry.mayRepeat || entry.refusal !== undefined) return;
  const work = entry.work ?? (await startedEarlier(client, entry));
  if (work !== entry.work) ledger.change(entry, { work });
  if (!work || (entry.replaced && (await withdraw(client, work)))) ledger.change(entry, { mayRepeat: true });
}

/** Takes one note as far as it can go. Without its `order`, nothing new is started. */
export async function advance(round: Round, entry: Entry, order: Order | undefined): Promise<void> {
  const { client, ledger, retryAt } = round;
  let reply: Reply | undefined;
  await retire(round, entry);
  const isUnstarted = !entry.work && entry.refusal === undefined;
  if (isUnstarted && entry.goneAt !== undefined) {
    if (entry.reply) reply = LEFT_REPLY;
    else ledger.change(entry, { done: true });
  } else if (isUnstarted && order && Date.now() >= (retryAt.get(entry.id) ?? 0))
    reply = await begin(round, entry, order);
  if (entry.refusal !== undefined) reply = refusalReply(entry.refusal);
  else if (entry.work) reply = await replyFor(client, entry.work);
  if (reply) deliver(round, entry, reply);
  ledger.save();
}
