// When a profile leaves its model, and when it goes back. Only answers to our own questions decide: a line in a log can
// be anybody's, and does no more than make us ask.
import { backoffMs, DAY_MS } from "@hermes-action/base";
import type { NamedModel, ProfileModels } from "@hermes-action/host";
import type { Outage } from "@hermes-action/jobs";
import { FAILURES } from "../probes/models.js";

const MINUTE_MS = 60_000;
const LONGEST_RETRY_MS = 15 * MINUTE_MS;
/** Between two questions to a model that is not known to fail, or that is not in use. */
const REST_MS = 5 * MINUTE_MS;
/** For how long the primary must answer. It doubles with each outage that comes within a day of the last. */
const STEADY_MS = 15 * MINUTE_MS;
const LONGEST_STEADY_MS = 240 * MINUTE_MS;

export interface Situation extends Pick<ProfileModels, "primary" | "fallbacks"> {
  running: NamedModel;
  now: number;
  /** Something has gone wrong with a call since we last asked. */
  isSuspect: boolean;
  /** Whether the budget lets it be called. */
  isAffordable(model: NamedModel): boolean;
  /** Undefined if it answers; otherwise what Hermes said. */
  ask(model: NamedModel): Promise<string | undefined>;
}

/** A time that lies ahead was noted by a clock that has since been set back. */
const hasPassed = (span: number, since: number | undefined, now: number): boolean =>
  since === undefined || since > now || now - since >= span;

const mayCall = ({ isAffordable }: Situation, model: NamedModel): boolean => !model.isBanned && isAffordable(model);

/** Whether it has just been found unfit. */
async function checkRunning(outage: Outage, situation: Situation): Promise<boolean> {
  const { running, primary, now, isSuspect, ask } = situation;
  const { failures = 0, askedAt } = outage;
  const isDue = hasPassed(failures > 0 ? backoffMs(failures - 1, MINUTE_MS, LONGEST_RETRY_MS) : REST_MS, askedAt, now);
  if (!mayCall(situation, running)) {
    const mustLeave = running.id !== primary.id && isDue;
    if (mustLeave) outage.askedAt = now;
    return mustLeave;
  }
  if (!isDue || !(isSuspect || failures > 0)) return false;
  outage.askedAt = now;
  outage.fault = await ask(running);
  outage.failures = outage.fault === undefined ? 0 : failures + 1;
  if (outage.fault === undefined) outage.isOverruled = undefined;
  return outage.failures >= FAILURES && !outage.isOverruled;
}

async function hasRecovered(outage: Outage, situation: Situation): Promise<boolean> {
  const { primary, now, ask } = situation;
  if (!mayCall(situation, primary) || !hasPassed(REST_MS, outage.primaryAskedAt, now)) return false;
  outage.primaryAskedAt = now;
  // Counted, not timed, so that a sleep or a pause does not pass for a time without faults.
  outage.answers = (await ask(primary)) === undefined ? (outage.answers ?? 0) + 1 : 0;
  const steady = backoffMs(outage.relapses ?? 0, STEADY_MS, LONGEST_STEADY_MS);
  return (outage.answers - 1) * REST_MS >= steady;
}

/** The model to move to, if any. What it learns on the way goes into `outage`. */
export async function nextModel(outage: Outage, situation: Situation): Promise<NamedModel | undefined> {
  const { primary, fallbacks, running, ask } = situation;
  const isAway = running.id !== primary.id;
  if (!(await checkRunning(outage, situation)))
    return isAway && (await hasRecovered(outage, situation)) ? primary : undefined;
  for (const other of [primary, ...fallbacks])
    if (other.id !== running.id && mayCall(situation, other) && (await ask(other)) === undefined) return other;
  return running.isBanned && !primary.isBanned ? primary : undefined;
}

/** What is remembered once a profile has been moved. */
export function afterMove(
  outage: Outage,
  to: NamedModel,
  { primary, now }: Pick<Situation, "primary" | "now">,
): Outage {
  const { returnedAt, relapses = 0, substitute } = outage;
  if (to.id === primary.id) return { askedAt: now, returnedAt: now, relapses };
  const isRelapse = !hasPassed(DAY_MS, returnedAt, now);
  const count = substitute ? relapses : isRelapse ? relapses + 1 : 0;
  return { substitute: to.id, askedAt: now, primaryAskedAt: now, relapses: count };
}
