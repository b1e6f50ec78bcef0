import { existsSync, statSync } from "node:fs";
import { warn } from "@hermes-action/base";
import { awaitedSecrets } from "@hermes-action/host";
import { hermesConfigPath, profileHome } from "@hermes-action/runtime/home";
import { profileNames, profilesOnMachine, unfinishedUnder } from "../host.js";
import { problem } from "../worded.js";
import { checkCron, checkTicker } from "./cron.js";
import { checkBots, checkGateway } from "./gateway.js";
import { checkModels } from "./models.js";
import { checkPlugin } from "./plugin.js";
import { type Finding, type Outcome, type ProfileView, runProbe, type View } from "./probe.js";
import { checkBans, checkFallback } from "./providers.js";
import { checkBudget, checkDisks } from "./resources.js";
import { checkTailnet, checkTailnetKey } from "./tailnet.js";
import { checkTelegram } from "./telegram.js";
import { checkPipelines, checkQueue } from "./work.js";

export const LISTING = "profiles";

/** Hermes runs without one, but then without the model and the gate hook that the manifest asks for. */
function checkSettings({ host, profile, home }: ProfileView): Finding {
  const path = hermesConfigPath(home);
  if (!Object.hasOwn(host.manifest.profiles, profile) || existsSync(path)) return [];
  return [warn(`settings:${profile}`, `${path} does not exist. Run: hermes-action host plan`)];
}

const PER_PROFILE = {
  settings: checkSettings,
  plugin: checkPlugin,
  gateway: checkGateway,
  ticker: checkTicker,
  cron: checkCron,
  bot: checkBots,
  fallback: checkFallback,
  banned: checkBans,
};
const PER_HOST = {
  model: checkModels,
  pipeline: checkPipelines,
  worker: checkQueue,
  telegram: checkTelegram,
  budget: checkBudget,
  disk: checkDisks,
  tailscale: checkTailnet,
  "tailscale:key": checkTailnetKey,
};

function checkPresence({ host, profile, home }: ProfileView): Finding {
  if (statSync(home, { throwIfNoEntry: false })?.isDirectory()) return [];
  const id = `profile:${profile}`;
  const marks = unfinishedUnder(host, "profiles", profile) ?? unfinishedUnder(host, "defaults");
  if (marks) return [warn(id, `${profile} is not set up yet. ${marks}`)];
  const secrets = awaitedSecrets(host, host.env, profile);
  if (secrets.length > 0)
    return [warn(id, `${profile} is not set up yet. The secrets file lacks ${secrets.join(", ")}.`)];
  return [problem(id, (t) => t.profileMissing(profile, home))];
}

/** Checks the whole host once. It calls no model and starts no Hermes. */
export async function checkHost(view: View): Promise<Outcome[]> {
  const { fault } = profilesOnMachine(view.host);
  const checks = fault ? [problem(`${LISTING}:unreadable`, (t) => t.fault(fault))] : [];
  const outcomes: Outcome[] = [{ probe: LISTING, checks, conclusive: !fault }];
  for (const profile of profileNames(view.host)) {
    const here = { ...view, profile, home: profileHome(view.host.root, profile) };
    const presence = await runProbe(`profile:${profile}`, () => checkPresence(here));
    outcomes.push(presence);
    for (const [name, probe] of Object.entries(PER_PROFILE))
      outcomes.push(await runProbe(`${name}:${profile}`, () => (presence.checks.length > 0 ? undefined : probe(here))));
  }
  for (const [name, probe] of Object.entries(PER_HOST)) outcomes.push(await runProbe(name, () => probe(view)));
  return withoutDuplicates(outcomes);
}

/** Several probes read the same file, and one fault is one finding. */
function withoutDuplicates(outcomes: readonly Outcome[]): Outcome[] {
  const faults = new Set<string>();
  return outcomes.map((outcome) => {
    const fault = outcome.conclusive ? undefined : outcome.checks[0]?.detail;
    if (fault === undefined) return outcome;
    const isDuplicate = faults.has(fault);
    faults.add(fault);
    return isDuplicate ? { ...outcome, checks: [] } : outcome;
  });
}
