import { join } from "node:path";
import { BridgeError, DAY_MS, faultOf, sha256 } from "@hermes-action/base";
import type { Client } from "@hermes-action/core/internal";
import { entryNamed } from "@hermes-action/envelope/vault";
import { clientFor, type Host } from "../host.js";
import { gather, NotYet } from "./context.js";
import type { NoteRequest } from "./note.js";
import { replyText, writeReply } from "./outbox.js";
import type { Folders } from "./places.js";
import { LEFT_REPLY, type Reply, refusalReply, replyFor, waitingReply } from "./progress.js";
import type { Entry, TakenNotes } from "./taken-notes.js";
import { isNotesFault, start, startedEarlier, withdraw } from "./work.js";

const GIVE_UP_MS = DAY_MS;
const LONGEST_PAUSE_MS = 10 * 60_000;

/** What one round of the inbox works with. */
export interface Round extends Folders {
  host: Host;
  client: Client;
  taken: TakenNotes;
  /** When each entry that could not start is tried again. */
  retryAt: Map<string, number>;
  log(line: string): void;
}

const earlierVersions = ({ taken }: Round, entry: Entry): Entry[] =>
  taken.entries.filter((other) => other.name === entry.name && other !== entry && other.goneAt !== undefined);

/** Starts an entry's work, or refuses it, or says why it must wait. */
async function begin(round: Round, entry: Entry, request: NoteRequest): Promise<Reply | undefined> {
  const { host, client, taken, vault, inbox, settleMs, retryAt } = round;
  const waitedMs = Math.max(0, taken.clock.believed() - entry.takenAt);
  retryAt.delete(entry.id);
  try {
    const path = join(inbox, entryNamed(inbox, entry.name) ?? entry.name);
    const material = await gather(host, request, { vault, path, settleMs, waitedMs }).catch(async (error: unknown) => {
      if (error instanceof BridgeError)
        await client.call("requests.recordRefusal", { outcome: error.code }).catch(() => {});
      throw error;
    });
    // On record first, so that the reply has it even if we die right after the start.
    taken.change(entry, { unsent: material.unsent.length > 0 ? material.unsent : undefined });
    taken.save();
    const asked = { ...request, preset: request.preset ?? host.manifest.inbox?.preset };
    const work = await start(clientFor(host, "inbox", `the note "${entry.name}"`), entry, asked, material);
    taken.change(entry, { work });
    round.log(`The note ${entry.name} is ${work.kind} ${work.id}.`);
  } catch (error) {
    if (error instanceof NotYet && error.isBrief && waitedMs < LONGEST_PAUSE_MS) return undefined;
    if (!isNotesFault(error) && waitedMs < GIVE_UP_MS) {
      retryAt.set(entry.id, Date.now() + Math.min(waitedMs / 2, LONGEST_PAUSE_MS));
      return waitingReply(faultOf(error));
    }
    // An earlier try may have failed after its work was accepted.
    const work = await startedEarlier(client, entry);
    taken.change(entry, work ? { work } : { refusal: faultOf(error), mayRepeat: true });
  }
  return undefined;
}

function deliver(round: Round, entry: Entry, reply: Reply): void {
  const { taken, outbox, log } = round;
  const text = replyText(entry, reply);
  if (entry.reply?.hash !== sha256(text)) {
    // A note that has been fixed takes over the reply that said what was wrong with it.
    const corrected = earlierVersions(round, entry).findLast((other) => other.reply && !other.work);
    taken.change(entry, { reply: writeReply(outbox, entry, text, entry.reply ?? corrected?.reply) });
    log(`The note ${entry.name} has a reply: ${reply.status}.`);
  }
  if (reply.isLast) taken.change(entry, { done: true });
}

/** Stops what a note no longer asks for. An earlier version may have been the first half of the one that is there. */
async function retire({ client, taken }: Round, entry: Entry): Promise<void> {
  if (entry.goneAt === undefined || entry.mayRepeat || entry.refusal !== undefined) return;
  const work = entry.work ?? (await startedEarlier(client, entry));
  if (work !== entry.work) taken.change(entry, { work });
  if (!work || (entry.replaced && (await withdraw(client, work)))) taken.change(entry, { mayRepeat: true });
}

/** Takes one note as far as it can go. Without its `request`, nothing new is started. */
export async function advance(round: Round, entry: Entry, request: NoteRequest | undefined): Promise<void> {
  const { client, taken, retryAt } = round;
  let reply: Reply | undefined;
  await retire(round, entry);
  const isUnstarted = !entry.work && entry.refusal === undefined;
  if (isUnstarted && entry.goneAt !== undefined) {
    if (entry.reply) reply = LEFT_REPLY;
    else taken.change(entry, { done: true });
  } else if (isUnstarted && request && Date.now() >= (retryAt.get(entry.id) ?? 0))
    reply = await begin(round, entry, request);
  if (entry.refusal !== undefined) reply = refusalReply(entry.refusal);
  else if (entry.work) reply = await replyFor(client, entry.work);
  // Saved first as well, so that what was started is on record even if the reply cannot be written.
  taken.save();
  if (reply) deliver(round, entry, reply);
  taken.save();
}
