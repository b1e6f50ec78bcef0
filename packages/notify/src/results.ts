import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import {
  BridgeError,
  clipToBytes,
  isResponsive,
  messageOf,
  type ResultMessage,
  shortId,
  terminalSafe,
  visible,
  writeFileAtomic,
} from "@hermes-action/base";
import { clip, MAX_MESSAGE } from "@hermes-action/channels";
import type { NotificationOf, Store } from "@hermes-action/jobs";
import { CARD_TEXTS } from "./card-texts.js";
import type { Channels } from "./channels.js";
import { givesUpInAnHour, SENT, type Sender } from "./send-due.js";

type Result = NotificationOf<"result">;

const SLACK_ROOM = 6500;

/** The name belongs to the run, so a retry after a crash writes no second note, and never replaces an edited one. */
async function writeNote(
  { path, folder, day }: NonNullable<Result["vault"]>,
  { headline, body, facts }: ResultMessage,
): Promise<void> {
  if (!(await isResponsive(path))) {
    const hint = "Check its sync or mount. On a Mac, allow Node's access at the screen, or give it Full Disk Access.";
    throw new BridgeError("state_unavailable", `The vault ${path} does not answer.`, hint);
  }
  // Creating it would put the note where no sync service looks, and stand in the way of the mount.
  if (!existsSync(path))
    throw new BridgeError(
      "state_unavailable",
      `The vault ${path} does not exist.`,
      "Check vault.path, and that it is mounted.",
    );
  // Without what a file system, a sync service or an Obsidian link would stumble over.
  const name = clipToBytes(facts.pipeline.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-"), 100);
  const note = join(folder, `${day} ${name} ${shortId(facts.run)}.md`);
  const properties = Object.entries(facts).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  try {
    mkdirSync(folder, { recursive: true });
    if (!existsSync(note)) writeFileAtomic(note, `---\n${properties.join("")}---\n\n${headline}\n\n${body}\n`);
  } catch (error) {
    const message = `The note could not be written to ${folder}: ${messageOf(error)}.`;
    throw new BridgeError(
      "state_unavailable",
      message,
      "Check the folder's permissions, and that the disk is not full.",
    );
  }
}

/** A chat shows no Markdown, so only a margin keeps a model's words from passing for the receipts above them. */
function chatText({ headline, body }: ResultMessage): string {
  const quoted = body && terminalSafe(body).replace(/^/gm, "| ");
  return [terminalSafe(headline), quoted].filter(Boolean).join("\n\n");
}

/** What does not fit goes as a file. */
export async function sendRunToTelegram(
  channels: Channels,
  message: ResultMessage,
  signal: AbortSignal,
): Promise<void> {
  const { headline, body, facts } = message;
  const text = chatText(message);
  if (text.length <= MAX_MESSAGE) return channels.send("telegram", text, signal);
  await channels.bot().telegram.sendFile(`pipeline-${shortId(facts.run)}.txt`, text, signal);
  const where = `\n\n${CARD_TEXTS[channels.locale().language][body ? "answerInFile" : "allInFile"]}`;
  // The file is the result. A retry for the sake of this line would send it twice.
  await channels.send("telegram", clip(visible(headline), MAX_MESSAGE - where.length) + where, signal).catch(() => {});
}

async function deliver(
  channels: Channels,
  { channel, vault, runId }: Result,
  message: ResultMessage,
  signal: AbortSignal,
): Promise<void> {
  if (vault) return writeNote(vault, message);
  if (channel !== "slack") return sendRunToTelegram(channels, message, signal);
  const text = chatText(message);
  const { restOfResult } = CARD_TEXTS[channels.locale().language];
  const rest = `\n\n${restOfResult(`hermes-action pipeline show ${shortId(runId)}`)}`;
  return channels.send(channel, text.length <= SLACK_ROOM ? text : clip(text, SLACK_ROOM) + rest, signal);
}

/** Delivers the results of pipelines' runs. */
export function results(
  store: Store,
  channels: Channels,
  resultOf: (runId: string) => ResultMessage,
  signal: AbortSignal,
): Sender<Result> {
  return {
    async send(result) {
      await deliver(channels, result, resultOf(result.runId), signal);
      store.notifications.update(result, { status: "delivered", dueAt: undefined, ...SENT });
    },
    givesUp: givesUpInAnHour,
  };
}
