import { BridgeError, toBridgeError } from "@hermes-action/base";
import type { Incoming } from "@hermes-action/channels";
import { userConfigPath } from "@hermes-action/config";
import type { Message } from "@hermes-action/jobs";
import { approve, onPending, reject } from "../consent/approvals.js";
import { reviseInQueue } from "../consent/revise.js";
import { openScope, type Scope } from "../scope.js";
import type { Bot, Line } from "./line.js";
import { APPROVE, REJECT } from "./speak.js";

/** The message that this is about, if it is really one of ours. */
function messageFor({ store }: Line, incoming: Incoming): Message | undefined {
  return store.messages.all().find(({ channel, nonce, messageId, attempts }) => {
    if (channel !== "telegram") return false;
    if (incoming.type === "reply") return messageId === incoming.messageId;
    const mayHaveCopies = attempts > (messageId === null ? 0 : 1);
    return (
      [APPROVE + nonce, REJECT + nonce].includes(incoming.data) && (messageId === incoming.messageId || mayHaveCopies)
    );
  });
}

/** Both today's config and the approval's own terms must know this person and this chat. */
async function deciderFor(line: Line, bot: Bot, { userId, chatId }: Incoming, id: string): Promise<Scope> {
  const { env, signal } = line;
  const own = openScope({ cwd: "/", env, configPath: userConfigPath(env) }, { transport: "telegram" }, signal);
  const scope: Scope = { ...own, principal: `telegram:${userId}`, channel: "telegram" };
  await onPending(scope, id, (_desk, _approval, { consent }) => {
    if ([bot, consent.telegram].every((terms) => terms?.approvers.includes(userId) && terms.chatId === chatId)) return;
    throw new BridgeError("channel_not_allowed", "You may not decide this.", "");
  });
  return scope;
}

/** Returns what to tell the person. */
async function act(line: Line, bot: Bot, incoming: Incoming, message: Message): Promise<string> {
  const { approvalId } = message;
  const scope = await deciderFor(line, bot, incoming, approvalId);
  // A copy whose id we never learnt is the one in front of this person, so the decision and outcome go there.
  if (message.messageId !== incoming.messageId) line.store.messages.update(message, { messageId: incoming.messageId });
  if (incoming.type === "reply") {
    await reviseInQueue(scope, approvalId, incoming.text);
    return "Hermes is writing a new draft.";
  }
  if (incoming.data.startsWith(APPROVE)) return approve(scope, approvalId).then(() => "Approved.");
  return reject(scope, approvalId).then(() => "Rejected.");
}

/** One poll. Handling an update twice is harmless, since an approval can be decided only once. */
export async function listen(line: Line): Promise<void> {
  const updates = await line.bot().telegram.poll(line.signal);
  line.store.messages.notePollFault(null);
  for (const incoming of updates) {
    // The poll may have outlasted a change of the approvers.
    const bot = line.bot();
    const message = messageFor(line, incoming);
    const answer = message
      ? await act(line, bot, incoming, message).catch((error: unknown) => toBridgeError(error).message)
      : undefined;
    const isApprover = bot.approvers.includes(incoming.userId) && incoming.chatId === bot.chatId;
    if (incoming.type === "press") {
      await bot.telegram.answer(
        incoming.queryId,
        isApprover ? (answer ?? "This is no longer pending.") : "You may not decide this.",
        line.signal,
      );
    } else if (answer && isApprover) {
      await bot.telegram.send(answer, { replyTo: incoming.ownId, signal: line.signal }).catch(() => {});
    }
  }
}
