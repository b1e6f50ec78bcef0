import { withStore } from "@hermes-action/core/internal";
import { budget } from "@hermes-action/engine";
import { type ProfileModels, profileModels } from "@hermes-action/host";
import { profileHome } from "@hermes-action/runtime/home";
import { problem, type WordedCheck, worded } from "../worded.js";
import { type Finding, quoteHermes, type View } from "./probe.js";

/** So many in a row, one and then two minutes apart, are an outage. */
export const FAILURES = 3;

async function checkOutage(
  view: View,
  { profile, primary, fallbacks, running }: ProfileModels,
): Promise<WordedCheck[]> {
  const { host, outages } = view;
  const { failures = 0, fault, isOverruled } = outages[profile] ?? {};
  if (!running || failures < FAILURES) return [];
  const affordable = await withStore(host.env, (store) => budget.affordable(host.env, store));
  const others = [primary, ...fallbacks].filter(({ id, isBanned }) => id !== running.id && !isBanned);
  const isOverBudget = others.some(({ provider }) => !affordable({ profile, provider }));
  const words = quoteHermes(profileHome(host.root, profile), fault);
  const why = isOverruled ? "overruled" : isOverBudget ? "budget" : "none";
  return [problem(`outage:${profile}`, (t) => `${t.modelDown(profile, running.name, words)}\n${t.notSwitched[why]}`)];
}

/** Tells of each switch by what the profile is on, so that none goes untold, wherever the process dies. */
function checkSubstitute({ isOpen, outages }: View, models: ProfileModels): WordedCheck[] {
  const { profile, primary, fallbacks, running, substitute } = models;
  const isOurs =
    running && running.id !== primary.id && [substitute, outages[profile]?.substitute].includes(running.id);
  return fallbacks.flatMap(({ id: model, name }) => {
    const id = `model:${profile}:${model}`;
    if (isOurs && running.id === model) return problem(id, (t) => t.switched(profile, primary.name, name));
    return isOpen(id)
      ? worded("pass", id, (t) => (running ? t.isOn(profile, running.name) : t.chosenByHand(profile)))
      : [];
  });
}

export async function checkModels(view: View): Promise<Finding> {
  const checks: WordedCheck[] = [];
  for (const models of profileModels(view.host))
    checks.push(...checkSubstitute(view, models), ...(await checkOutage(view, models)));
  return checks;
}
