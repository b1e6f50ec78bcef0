import { existsSync, statfsSync, statSync } from "node:fs";
import { fail, pass, warn } from "@hermes-action/base";
import { profileHome, sessionsPath } from "@hermes-action/runtime/home";
import { runsDirectory } from "../../improve/runs.js";
import { profileNames, unfinishedUnder } from "../../site.js";
import { chooseMonth } from "../../usage/month.js";
import { spendingIn } from "../../usage/spending.js";
import { formatMoney } from "../../wording.js";
import { type Finding, limitsOf, type View } from "./probe.js";

/** A disk that hovers around the limit must not alert again and again. */
const RECOVERY_MARGIN = 1.1;

export function checkDisks({ site, isOpen }: View): Finding {
  const places = Object.entries({ disk: site.root, "disk:state": site.state, "disk:vault": site.config.vault?.path });
  const devices = new Set<number>();
  return places.flatMap(([id, path]) => {
    if (!path || !existsSync(path) || devices.has(statSync(path).dev)) return [];
    devices.add(statSync(path).dev);
    const { bavail, bsize, blocks } = statfsSync(path);
    // Some file systems of sync clients report no size at all.
    if (blocks === 0) return [];
    const freeGb = (bavail * bsize) / 1e9;
    const limit = limitsOf(site).min_free_gb;
    const free = `The disk of ${path} has ${freeGb.toFixed(1)} GB free`;
    if (freeGb >= limit * (isOpen(id) ? RECOVERY_MARGIN : 1)) return pass(id, `${free}.`);
    return fail(id, `${free}; alerts.min_free_gb is ${limit}. Make room: Hermes' sessions and logs grow.`);
  });
}

export function checkBudget({ site, now, readings }: View): Finding {
  const marks = unfinishedUnder(site, "budget");
  if (marks) return [warn("budget", `The budget is not watched. ${marks}`)];
  const limit = site.manifest.budget?.monthly_usd;
  if (limit === undefined) return [];
  const month = chooseMonth(undefined, now, site.manifest.timezone);
  const databases = profileNames(site).map((profile) => sessionsPath(profileHome(site.root, profile)));
  const sources = [...databases.flatMap((path) => [path, `${path}-wal`]), runsDirectory(site.state)];
  const { totals, models, findings } = readings.of(`budget:${month.name}`, sources, () => spendingIn(site, month));
  const spent = `${formatMoney(totals.USD)} of the budget of ${formatMoney(limit)} is spent in ${month.name}.`;
  if (totals.USD > limit) return [fail("budget", `The budget is exceeded: ${spent}\nSee: hermes-action usage`)];
  // A profile that cannot be read may hold the rest.
  if (findings.some(({ status }) => status === "fail")) return undefined;
  const unpriced = new Set(
    models.flatMap(({ provider, model, basis }) => (basis === "unknown" ? `${provider} ${model}` : [])),
  );
  if (unpriced.size === 0) return [pass("budget", spent)];
  const names = [...unpriced].sort().join(", ");
  return [
    warn("budget", `What is known of ${month.name} is within the budget, but Hermes has no price for: ${names}.`),
  ];
}
