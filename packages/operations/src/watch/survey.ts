import { existsSync, statSync } from "node:fs";
import { fail, warn } from "@hermes-action/base";
import { awaitedSecrets } from "@hermes-action/host";
import { hermesConfigPath, profileHome } from "@hermes-action/runtime/home";
import { profileNames, profilesOnMachine, unfinishedUnder } from "../site.js";
import { checkCron, checkTicker } from "./probes/cron.js";
import { checkBots, checkGateway } from "./probes/gateway.js";
import { type Finding, type Outcome, type ProfileView, runProbe, type View } from "./probes/probe.js";
import { checkBans, checkFallback } from "./probes/providers.js";
import { checkBudget, checkDisks } from "./probes/resources.js";
import { checkPipelines, checkQueue } from "./probes/work.js";

export const LISTING = "profiles";

/** Hermes runs without one, but then without the model and the gate hook that the manifest asks for. */
function checkSettings({ site, profile, home }: ProfileView): Finding {
  const path = hermesConfigPath(home);
  if (!Object.hasOwn(site.manifest.profiles, profile) || existsSync(path)) return [];
  return [warn(`settings:${profile}`, `${path} does not exist. Run: hermes-action host plan`)];
}

const PER_PROFILE = {
  settings: checkSettings,
  gateway: checkGateway,
  ticker: checkTicker,
  cron: checkCron,
  bot: checkBots,
  fallback: checkFallback,
  banned: checkBans,
};
const PER_HOST = { pipeline: checkPipelines, worker: checkQueue, budget: checkBudget, disk: checkDisks };

function checkPresence({ site, profile, home }: ProfileView): Finding {
  if (statSync(home, { throwIfNoEntry: false })?.isDirectory()) return [];
  const id = `profile:${profile}`;
  const marks = unfinishedUnder(site, "profiles", profile) ?? unfinishedUnder(site, "defaults");
  if (marks) return [warn(id, `${profile} is not set up yet. ${marks}`)];
  const secrets = awaitedSecrets(site, site.env, profile);
  if (secrets.length > 0)
    return [warn(id, `${profile} is not set up yet. The secrets file lacks ${secrets.join(", ")}.`)];
  return [fail(id, `The profile ${profile} is missing: there is no ${home}.\nRun: hermes-action host apply`)];
}

/** Looks at the whole host once. It calls no model and starts no Hermes. */
export async function survey(view: View): Promise<Outcome[]> {
  const { fault } = profilesOnMachine(view.site);
  const checks = fault ? [fail(`${LISTING}:unreadable`, fault)] : [];
  const outcomes: Outcome[] = [{ probe: LISTING, checks, conclusive: !fault }];
  for (const profile of profileNames(view.site)) {
    const here = { ...view, profile, home: profileHome(view.site.root, profile) };
    const presence = await runProbe(`profile:${profile}`, () => checkPresence(here));
    outcomes.push(presence);
    for (const [name, probe] of Object.entries(PER_PROFILE))
      outcomes.push(await runProbe(`${name}:${profile}`, () => (presence.checks.length > 0 ? undefined : probe(here))));
  }
  for (const [name, probe] of Object.entries(PER_HOST)) outcomes.push(await runProbe(name, () => probe(view)));
  return withoutEchoes(outcomes);
}

/** Several probes read the same file, and one fault is one finding. */
function withoutEchoes(outcomes: readonly Outcome[]): Outcome[] {
  const faults = new Set<string>();
  return outcomes.map((outcome) => {
    const fault = outcome.conclusive ? undefined : outcome.checks[0]?.detail;
    if (fault === undefined) return outcome;
    const isEcho = faults.has(fault);
    faults.add(fault);
    return isEcho ? { ...outcome, checks: [] } : outcome;
  });
}
