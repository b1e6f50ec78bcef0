import {
  type CronJob,
  contextOf,
  type JobTerms,
  patchCronJob,
  profileHome,
  readCronJobs,
  type Snapshot,
  snapshotOf,
  termsOf,
} from "@hermes-action/runtime/home";
import type { Machine } from "../machine/machine.js";
import { type Address, type Resource, same } from "./resource.js";

/** Only what differs, since naming the schedule again would move the next run. */
function flags(terms: JobTerms, current?: JobTerms): string[] {
  const differs = (key: keyof JobTerms): boolean => !same(terms[key], current?.[key]);
  const valued = ["deliver", "script", ...(current ? (["schedule", "prompt"] as const) : [])] as const;
  return [
    ...valued.filter(differs).map((key) => `--${key}=${terms[key] ?? ""}`),
    ...(differs("skills") ? (terms.skills?.map((skill) => `--skill=${skill}`) ?? ["--clear-skills"]) : []),
    ...(differs("no_agent") ? [terms.no_agent ? "--no-agent" : "--agent"] : []),
  ];
}

/** Hermes allows a name twice. The older job is ours. */
const jobNamed = (home: string, name: string): CronJob | undefined =>
  readCronJobs(home).find((job) => job.name === name);

export function cronResource({ root, hermes }: Machine, { profile, name }: Address): Resource {
  const home = profileHome(root, profile);
  return {
    target: `${profile}: cron ${name}`,
    read() {
      const job = jobNamed(home, name);
      return job && termsOf(job);
    },
    async write(value) {
      const [job, terms] = [jobNamed(home, name), value as JobTerms | undefined];
      if (!terms) return job && hermes(profile, ["cron", "remove", job.id]);
      const operands = [terms.schedule, terms.prompt ?? []].flat();
      const create = ["create", `--name=${name}`, ...flags(terms), "--", ...operands];
      const ran = await hermes(profile, ["cron", ...(job ? ["edit", job.id, ...flags(terms, termsOf(job))] : create)]);
      // With this snapshot, Hermes skips the job when a lost login sends it to the manifest's own fallback.
      const written = jobNamed(home, name);
      if (written?.provider_snapshot) await patchCronJob(home, written.id, { provider_snapshot: null });
      return ran;
    },
    isUserWork: (_, owned) => !owned,
    runsByItself: true,
  };
}

/** The names of the jobs whose last output a job gets. Hermes stores ids, and has no flag for them. */
export function cronContextResource({ root }: Machine, { profile, name }: Address): Resource {
  const home = profileHome(root, profile);
  return {
    target: `${profile}: cron ${name} context_from`,
    read() {
      const jobs = readCronJobs(home);
      const job = jobNamed(home, name);
      return job && contextOf(job)?.map((id) => jobs.find((other) => other.id === id)?.name ?? id);
    },
    async write(value) {
      const ids = (value as string[] | undefined)?.map((upstream) => jobNamed(home, upstream)?.id ?? upstream);
      await patchCronJob(home, jobNamed(home, name)?.id ?? "", { context_from: ids ?? null });
    },
  };
}

/** From 0.18, a job remembers the model that it was made under, and fails once the profile has another. */
export function cronModelResource({ root }: Machine, { profile, name: id }: Address): Resource {
  const home = profileHome(root, profile);
  const job = (): CronJob | undefined => readCronJobs(home).find((other) => other.id === id);
  return {
    target: `${profile}: cron ${job()?.name ?? id} model`,
    read: () => snapshotOf(job() ?? { id }),
    async write(value) {
      await patchCronJob(home, id, { model_snapshot: null, provider_snapshot: null, ...(value as Snapshot) });
    },
  };
}
