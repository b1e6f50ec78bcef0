// Sends the answers of scheduled jobs whose profile has no bot, through the approvals bot.
import { DAY_MS, terminalSafe, unlessRefused } from "@hermes-action/base";
import { localeOf } from "@hermes-action/config";
import { withStore } from "@hermes-action/core/internal";
import { PendingAlerts } from "@hermes-action/notify";
import { answerIn, type CronJob, outputsOf, profileHome, readCronJobs } from "@hermes-action/runtime/home";
import { RELAYED } from "../alerts.js";
import type { Host } from "../host.js";
import type { Finding } from "../probes/probe.js";
import { TEXTS } from "../texts.js";

const MAX_PARTS = 10;
/** As much as fits into one message, even if each character takes two units. It prefers to end with a line. */
const PART = /[\s\S]{1,1600}$|[\s\S]{800,1600}\n|[\s\S]{1,1600}/gu;

const goesToTelegram = (deliver: unknown): boolean => String(deliver).split(",").includes("telegram");

/** The jobs that the manifest sends to Telegram, and Hermes does not. */
function relayedJobs({ manifest, root }: Host): { profile: string; job: CronJob }[] {
  return Object.entries(manifest.profiles).flatMap(([profile, { cron = [] }]) => {
    const names = cron.flatMap(({ name, deliver }) => (goesToTelegram(deliver) ? name : []));
    // The profile's own check reports a file that cannot be used.
    const jobs = names.length > 0 && unlessRefused(["invalid_config"], () => readCronJobs(profileHome(root, profile)));
    return (jobs || [])
      .filter(({ name, deliver }) => names.includes(String(name)) && !goesToTelegram(deliver))
      .map((job) => ({ profile, job }));
  });
}

/** Each answer goes into the outbox in the transaction that notes it, so none is sent twice. */
export async function relayAnswers(host: Host, now: number): Promise<Finding> {
  const jobs = host.config.telegram ? relayedJobs(host) : [];
  if (jobs.length === 0) return [];
  const t = TEXTS[localeOf(host.config).language];
  await withStore(host.env, (store) => {
    const until = store.controls.relayedUntil();
    const alerts = new PendingAlerts();
    for (const { profile, job } of jobs) {
      const key = `${profile}/${job.id}`;
      const last = until[key];
      const fresh = outputsOf(profileHome(host.root, profile), job).filter(
        ({ writtenAt }) => writtenAt > (last ?? now - DAY_MS),
      );
      // Before the first, the profile may have had a bot that delivered the others.
      for (const { path, writtenAt } of last === undefined ? fresh.slice(-1) : fresh) {
        until[key] = writtenAt;
        const { text = "", isCut } = answerIn(path, job) ?? {};
        const parts = terminalSafe(text).match(PART) ?? [];
        const shown = isCut || parts.length > MAX_PARTS ? [...parts.slice(0, MAX_PARTS), t.restIn(path)] : parts;
        for (const [index, part] of shown.entries())
          alerts.add(
            "telegram",
            `${RELAYED}${key} ${writtenAt} ${index}`,
            `${t.relayed(profile, String(job.name))}\n${part.trimEnd()}`,
          );
      }
    }
    if (alerts.hasChanges) alerts.commit(store, () => store.controls.put({ id: "relayed", until }));
  });
  return [];
}
