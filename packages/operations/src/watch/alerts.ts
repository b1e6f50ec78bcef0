import { type Check, fail, pass, visible, warn } from "@hermes-action/base";
import { clip } from "@hermes-action/channels";
import { Channels, type ChatChannel } from "@hermes-action/notify";
import { alertChannels, alertText } from "../channels.js";
import { faultOf } from "../faults.js";
import { unfinishedUnder } from "../site.js";
import { formatSpan } from "../wording.js";
import type { View } from "./probes/probe.js";
import type { Problem } from "./problems.js";

const MAX_DETAIL = 1000;
const MESSAGE_ROOM = 3600;

/** `isKnown`: whether the reader has been told of its start. */
export function describeProblem({ id, detail, since, endedAt, resolution }: Problem, isKnown: boolean): string {
  const whole = clip(visible(detail), MAX_DETAIL);
  if (endedAt === undefined) return `PROBLEM ${id}\n${whole}`;
  const title = `${isKnown ? "RESOLVED" : "CAME AND WENT"} ${id}, after ${formatSpan((endedAt - since) / 1000)}`;
  return [title, `It was: ${whole.split("\n")[0]}`, ...(resolution ? [`Now: ${visible(resolution)}`] : [])].join("\n");
}

const stateOf = ({ endedAt }: Problem): "start" | "end" => (endedAt === undefined ? "start" : "end");

/** As few messages as will hold the news, since one fault often shows as a dozen problems. */
async function tell(
  { site }: View,
  channel: ChatChannel,
  problems: readonly Problem[],
  save: () => void,
): Promise<void> {
  const channels = new Channels(site.env, site.config);
  channels.assertUsable(channel);
  const news = problems
    .filter((problem) => problem.confirmed && problem.told[channel] !== stateOf(problem))
    .map((problem) => ({ problem, text: clip(describeProblem(problem, channel in problem.told), MESSAGE_ROOM) }));
  while (news.length > 0) {
    let length = 0;
    const tooMuch = news.findIndex(({ text }) => {
      length += text.length + 2;
      return length > MESSAGE_ROOM;
    });
    const batch = news.splice(0, tooMuch < 0 ? news.length : Math.max(1, tooMuch));
    await channels.send(channel, alertText(batch.map(({ text }) => text)));
    for (const { problem } of batch) problem.told[channel] = stateOf(problem);
    save();
  }
}

/** Tells each channel what it does not know yet. One that fails is told at the next look, and holds up no other. */
export async function alert(view: View, problems: readonly Problem[], save: () => void): Promise<Check[]> {
  const { site } = view;
  const channels = alertChannels(site);
  const marks = unfinishedUnder(site, "alerts");
  const notes = marks ? [warn("alerts", `The manifest's alerts are left out, so the defaults apply. ${marks}`)] : [];
  if (channels.length === 0 && !site.manifest.alerts?.channels)
    return [...notes, warn("alerts", "Nobody is alerted. Set up telegram or slack in config.yaml.")];
  const results = channels.map(async (channel) => {
    const id = `alerts:${channel}`;
    try {
      await tell(view, channel, problems, save);
      return pass(id, "No alert is waiting to be sent.");
    } catch (error) {
      return fail(id, `Alerts cannot be sent, and are kept until they can. ${faultOf(error)}`);
    }
  });
  return [...notes, ...(await Promise.all(results))];
}
