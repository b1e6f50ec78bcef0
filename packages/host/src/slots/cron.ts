import { compact } from "@hermes-action/base";
import { valueAt } from "../hermes/config-file.js";
import { type CronJob, readCronJobs } from "../hermes/cron-jobs.js";
import { patchCronJob } from "../hermes/jobs-file.js";
import { profileHome } from "../hermes/layout.js";
import type { Machine } from "../machine/machine.js";
import { type Address, type Slot, same } from "./slot.js";

/** What the manifest says about a job. Whether it is paused stays the owner's to decide. */
export interface JobTerms {
  schedule: string;
  prompt?: string;
  skills?: string[];
  deliver: string;
  script?: string;
  /** The script is the whole job, and no model is called. */
  no_agent?: true;
}

const texts = (value: unknown): string[] | undefined => {
  const items = [value ?? []].flat().map(String);
  return items.length > 0 ? items : undefined;
};

function termsOf({ schedule, prompt, skills, skill, deliver, script, no_agent: scriptOnly }: CronJob): JobTerms {
  const [kind, expr, minutes, runAt] = ["kind", "expr", "minutes", "run_at"].map((key) => valueAt(schedule, [key]));
  return compact({
    schedule:
      kind === "interval" ? `every ${minutes}m` : kind === "once" ? new Date(String(runAt)).toJSON() : String(expr),
    prompt: String(prompt ?? "").trim() || undefined,
    skills: texts(skills ?? skill),
    deliver: String(deliver ?? "local"),
    script: String(script ?? "") || undefined,
    no_agent: scriptOnly ? true : undefined,
  });
}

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

export function cronSlot({ root, hermes }: Machine, { profile, name }: Address): Slot {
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
      const create = [
        "create",
        `--name=${name}`,
        ...flags(terms),
        "--",
        terms.schedule,
        ...(texts(terms.prompt) ?? []),
      ];
      const ran = await hermes(profile, ["cron", ...(job ? ["edit", job.id, ...flags(terms, termsOf(job))] : create)]);
      // With this snapshot, Hermes skips the job when a lost login sends it to the manifest's own fallback.
      const written = jobNamed(home, name);
      if (written?.provider_snapshot) await patchCronJob(home, written.id, { provider_snapshot: null });
      return ran;
    },
    isPrecious: (_, owned) => !owned,
    runs: true,
  };
}

/** The names of the jobs whose last output a job gets. Hermes stores ids, and has no flag for them. */
export function cronContextSlot({ root }: Machine, { profile, name }: Address): Slot {
  const home = profileHome(root, profile);
  return {
    target: `${profile}: cron ${name} context_from`,
    read() {
      const jobs = readCronJobs(home);
      return texts(jobNamed(home, name)?.context_from)?.map((id) => jobs.find((job) => job.id === id)?.name ?? id);
    },
    async write(value) {
      const ids = texts(value)?.map((upstream) => jobNamed(home, upstream)?.id ?? upstream);
      await patchCronJob(home, jobNamed(home, name)?.id ?? "", { context_from: ids ?? null });
      return undefined;
    },
  };
}

export interface Snapshot {
  model_snapshot?: string;
  provider_snapshot?: string;
}

export function snapshotOf({ model_snapshot: model, provider_snapshot: provider }: CronJob): Snapshot {
  return compact({
    model_snapshot: texts(model || undefined)?.[0],
    provider_snapshot: texts(provider || undefined)?.[0],
  });
}

/** From 0.18, a job remembers the model that it was made under, and fails once the profile has another. */
export function cronModelSlot({ root }: Machine, { profile, name: id }: Address): Slot {
  const home = profileHome(root, profile);
  const job = (): CronJob | undefined => readCronJobs(home).find((other) => other.id === id);
  return {
    target: `${profile}: cron ${job()?.name ?? id} model`,
    read: () => snapshotOf(job() ?? { id }),
    async write(value) {
      await patchCronJob(home, id, { model_snapshot: null, provider_snapshot: null, ...(value as Snapshot) });
      return undefined;
    },
  };
}
