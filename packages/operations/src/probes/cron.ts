import { type Check, DAY_MS, pass, warn } from "@hermes-action/base";
import { effectiveProfile } from "@hermes-action/host";
import {
  type CronJob,
  gatewayOf,
  hasFailed,
  isActive,
  lastTick,
  readCronJobs,
  readSessions,
  TICK_OVERDUE_MS,
} from "@hermes-action/runtime/home";
import type { Texts } from "../texts.js";
import { problem } from "../worded.js";
import { withoutGateway } from "./gateway.js";
import { type Finding, limitsOf, type ProfileView, quoteHermes, waited } from "./probe.js";

const SLACK_MS = 60_000;

/** Hermes 0.14 runs jobs inside the tick, so a long one holds up the ticker and the jobs behind it. */
function isBusy({ host, profile, home, now }: ProfileView): boolean {
  const tick = lastTick(home);
  if (tick === undefined || now - tick > limitsOf(host).stuck_after * 1000) return false;
  try {
    if (now - tick <= TICK_OVERDUE_MS || gatewayOf(host.root, profile).pid === undefined) return false;
    return readSessions(home, tick - SLACK_MS)?.some(({ source, hasEnded }) => source === "cron" && !hasEnded) ?? false;
  } catch {
    // Other probes report those files.
    return false;
  }
}

export function checkTicker(view: ProfileView): Finding {
  const { host, profile, home, now } = view;
  const id = `ticker:${profile}`;
  const { owner, pid, startedAt = now } = gatewayOf(host.root, profile);
  if (pid === undefined) return withoutGateway(view);
  const tick = lastTick(home);
  // A shared gateway need not tick for a profile without jobs.
  if (owner !== profile && !readCronJobs(home).some(isActive)) return [];
  if (now - (tick ?? startedAt) <= TICK_OVERDUE_MS) return [pass(id, "The cron ticker runs.")];
  if (isBusy(view)) return [pass(id, "The cron ticker waits for a job that is running.")];
  return [problem(id, (t) => t.tickerStalled(profile, tick === undefined ? undefined : (now - tick) / 1000, owner))];
}

function checkJob(view: ProfileView, job: CronJob, busy: boolean): Check[] {
  const { host, profile } = view;
  const id = `cron:${profile}:${job.id}`;
  const name = (t: Texts): string => t.cronJob(String(job.name ?? job.id), profile);
  const late = waited(view, `${id}:overdue`, Date.parse(String(job.next_run_at)));
  const undelivered = job.last_delivery_error || (job.last_status === "delivery_failed" && job.last_error);
  const checks: Check[] = [];
  if (hasFailed(job))
    checks.push(
      problem(`${id}:failed`, (t) => t.cronFailed(name(t), quoteHermes(view.home, job.last_error || job.last_status))),
    );
  if (undelivered || job.last_status === "delivery_failed")
    checks.push(
      problem(`${id}:undelivered`, (t) =>
        t.cronUndelivered(name(t), quoteHermes(view.home, undelivered || "it failed")),
      ),
    );
  if (isActive(job) && !busy && late > limitsOf(host).overdue_after)
    checks.push(problem(`${id}:overdue`, (t) => t.cronOverdue(name(t), late)));
  return checks;
}

export function checkCron(view: ProfileView): Finding {
  const { host, profile, home, now } = view;
  const all = readCronJobs(home);
  // A job that has run for the last time cannot recover, so its failure stands for a day.
  const isWatched = (job: CronJob): boolean =>
    isActive(job) || (job.state !== "paused" && now - Date.parse(String(job.last_run_at)) < DAY_MS);
  const jobs = all.filter(isWatched);
  const busy = isBusy(view);
  const absent = (effectiveProfile(host.manifest, profile).cron ?? [])
    .filter(({ name }) => !all.some((job) => job.name === name))
    .map(({ name }) => `"${name}"`);
  const checks = jobs.flatMap((job) => checkJob(view, job, busy));
  const id = `cron:${profile}`;
  if (absent.length > 0)
    checks.push(
      warn(id, `${profile} lacks the manifest's cron jobs ${absent.join(", ")}. Run: hermes-action host plan`),
    );
  return checks.length > 0 || jobs.length === 0 ? checks : [pass(id, `Its cron jobs are on time (${jobs.length}).`)];
}
