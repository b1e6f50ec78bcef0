import { join } from "node:path";
import { isRecord } from "@hermes-action/base";
import { readJson, unusable } from "./files.js";

/** A job as Hermes stores it. Anything but its id may be missing or of another type. */
export type CronJob = Record<string, unknown> & { id: string };

export const jobsPath = (home: string): string => join(home, "cron", "jobs.json");

export function readCronJobs(home: string): CronJob[] {
  const { jobs = [] } = readJson(jobsPath(home)) ?? {};
  if (Array.isArray(jobs) && jobs.every((job) => isRecord(job) && typeof job.id === "string")) return jobs;
  throw unusable(`${jobsPath(home)}:1`, "It holds no list of cron jobs");
}

export function isActive({ enabled, state }: CronJob): boolean {
  return enabled !== false && state !== "paused" && state !== "completed";
}
