import { existsSync } from "node:fs";
import { shellQuote, shortId, visible } from "@hermes-action/base";
import { Channels, type ChatChannel } from "@hermes-action/notify";
import { alertText } from "../channels.js";
import type { Site } from "../site.js";
import { filesOf, type Run, readRun, saveRun } from "./runs.js";
import { withRecords } from "./settle.js";

/** After this, a channel that is set up later need not hear of a run. */
const NEWS_FOR_MS = 7 * 86_400_000;

export function describeRun(state: string, run: Run): string {
  const { log, backup } = filesOf(state, run);
  const subject = run.skill ? `The skill ${run.skill} of ${run.profile}` : "No skill";
  if (run.status === "applied" && run.change)
    return `${subject} has been changed.\nTo undo it: cp ${shellQuote(backup)} ${shellQuote(run.change.path)}`;
  if (run.status === "awaiting_approval")
    return `${subject} has a candidate that waits for approval.\nTo decide: hermes-action approvals approve ${shortId(run.id)}`;
  const reason = run.reason ?? (run.status === "expired" ? "Its approval has expired." : "The change was rejected.");
  return `${subject} was ${run.skill ? "not " : ""}improved. ${reason}${run.reason && existsSync(log) ? `\nThe output: ${log}` : ""}`;
}

/** The approval's own message tells of a request, a no and an expiry. */
export function isOwedTo(channel: ChatChannel, run: Run, now: number): boolean {
  const isNews = ["applied", "failed", "discarded", "stale"].includes(run.status) && now - run.startedAt < NEWS_FOR_MS;
  return isNews && run.told !== undefined && !run.told.includes(channel);
}

/** Tells one channel how a run has ended, unless it knows. If this throws, a later call tries again. */
export function announce({ state, env, config }: Site, channel: ChatChannel, id: string): Promise<void> {
  return withRecords(state, async () => {
    const run = readRun(state, id);
    if (!run || !isOwedTo(channel, run, Date.now())) return;
    await new Channels(env, config).send(channel, alertText([visible(describeRun(state, run))]));
    saveRun(state, { ...run, told: [...(run.told ?? []), channel] });
  });
}
