// Which skill is optimised, and whether there is anything to learn for it.
import { BridgeError, invalidRequest } from "@hermes-action/base";
import { withStore } from "@hermes-action/core/internal";
import type { Host } from "../host.js";
import { type Case, type CaseSet, casesFor, MIN_CORRECTIONS, readCases } from "./gepa/cases.js";
import type { Verdict } from "./optimiser.js";
import { assertCanSucceed } from "./own-command.js";
import type { Run } from "./runs.js";
import type { Settings } from "./settings.js";
import type { Target } from "./skill.js";

const isFor = ({ skill, profile }: Target, other: Target): boolean =>
  other.skill === skill && other.profile === profile;

export const waitingFor = (target: Target, runs: readonly Run[]): Run | undefined =>
  runs.find((run) => isFor(target, run) && run.status === "awaiting_approval");

const allCases = ({ env }: Host): Promise<Case[]> => withStore(env, (store) => store.snapshot(() => readCases(store)));

function casesOf(all: readonly Case[], { skills }: Settings, target: Target): CaseSet {
  return casesFor(all, target.profile, skills.find((listed) => isFor(target, listed))?.tools);
}

export async function enoughCases(host: Host, settings: Settings, target: Target): Promise<CaseSet> {
  const cases = casesOf(await allCases(host), settings, target);
  if (cases.corrections >= MIN_CORRECTIONS) return cases;
  throw invalidRequest(
    `You have edited or rejected ${cases.corrections} proposals that bear on ${target.skill} of ${target.profile}, and the optimiser needs ${MIN_CORRECTIONS}.`,
    "Nothing was spent. Edit what is nearly right, and give a reason with a no; then run it again.",
  );
}

/** The skill that was tried longest ago, so that the turn survives a change of the list. */
export async function nextInTurn(host: Host, settings: Settings, runs: readonly Run[]): Promise<Target | Verdict> {
  const { skills, command } = settings;
  if (skills.length === 0)
    throw new BridgeError(
      "invalid_config",
      "improvement.skills is empty.",
      "List the skills that are to be taken in turn.",
    );
  assertCanSucceed(settings, runs);
  const lastTried = (target: Target): number => runs.findLastIndex((run) => isFor(target, run));
  const free = skills.filter((target) => !waitingFor(target, runs)).sort((a, b) => lastTried(a) - lastTried(b));
  if (free.length === 0)
    throw invalidRequest("Every skill has a candidate that waits for approval.", "Decide on those.");

  const all = command ? [] : await allCases(host);
  // The same cases again would cost as much, and let a candidate win by luck in the end.
  const hasNews = (target: Target): boolean => {
    const { corrections, latestAt } = casesOf(all, settings, target);
    const isUsed = runs.some((run) => isFor(target, run) && (run.casesUntil ?? -1) >= latestAt);
    return corrections >= MIN_CORRECTIONS && !isUsed;
  };
  const next = free.find((target) => command || hasNews(target));
  if (next) return { skill: next.skill, profile: next.profile };
  const counts = free.map((one) => `${one.skill} of ${one.profile} has ${casesOf(all, settings, one).corrections}`);
  const need = `A skill needs ${MIN_CORRECTIONS} of your edits and rejections, and a new one since its last run`;
  return { status: "skipped", reason: `${need}: ${counts.join(", ")}. Nothing was spent.` };
}
