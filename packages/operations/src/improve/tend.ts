import { type Check, fail, pass, shortId, warn } from "@hermes-action/base";
import type { ChatChannel } from "@hermes-action/notify";
import { faultOf } from "../faults.js";
import type { Site } from "../site.js";
import { announce, describeRun, isOwedTo } from "./announce.js";
import { isOpen, type Run } from "./runs.js";
import { type Settling, settle } from "./settle.js";

/** Applies each yes, and tells the channels of the runs that have ended unseen. One run's fault holds up no other. */
export async function tendRuns(
  settling: Settling,
  runs: readonly Run[],
  { site, channels }: { site: Site; channels: readonly ChatChannel[] },
  log: (line: string) => void,
): Promise<Check[]> {
  const { state } = settling;
  const checks: Check[] = [];
  for (const known of runs) {
    const id = `improve:${shortId(known.id)}`;
    try {
      const run = (isOpen(known) && (await settle(settling, known.id))) || known;
      if (run.status !== known.status) log(describeRun(state, run));
      if (run.status !== known.status || run.status === "awaiting_approval")
        checks.push(pass(id, describeRun(state, run)));
      for (const channel of channels.filter((name) => isOwedTo(name, run, Date.now())))
        await announce(site, channel, run.id).catch((error: unknown) =>
          checks.push(warn(`${id}:${channel}`, `Its outcome is kept until it can be sent. ${faultOf(error)}`)),
        );
    } catch (error) {
      checks.push(fail(id, `The change to ${known.skill} of ${known.profile} cannot be settled. ${faultOf(error)}`));
    }
  }
  return checks;
}
