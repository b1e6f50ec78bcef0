import { join } from "node:path";
import { type Check, DAY_MS, type PipelineRun, pass, shortId } from "@hermes-action/base";
import type { Texts } from "../texts.js";
import { problem } from "../worded.js";
import { type Finding, hasStore, limitsOf, type View, waited } from "./probe.js";

/** How long the failure of a pipeline that does not run again stays a problem. */
const LOOK_BACK_MS = 7 * DAY_MS;

export const pipelineId = (name: string): string => `pipeline:${name}:`;

/** Work that waits for the budget is not stuck. */
const waitsForBudget = async ({ client }: View): Promise<boolean> =>
  (await client.call("budget.show", {}))?.isSpent === true;
const showing = (t: Texts, { id }: PipelineRun): string => t.showRun(shortId(id));

function stepsIn(t: Texts, run: PipelineRun, states: RegExp): string {
  const steps = run.steps.filter(({ status }) => states.test(status));
  return steps.map(({ name, status }) => t.step(name, status)).join(", ") || t.noStep;
}

const hasOnlyExpired = ({ steps }: PipelineRun): boolean =>
  steps.some(({ status }) => status === "expired") &&
  !steps.some(({ status }) => ["failed", "timed_out", "interrupted"].includes(status));

/** A person's no or silence is not a fault, nor is a pause, and they prove nothing either. */
function checkLastRun(name: string, runs: readonly PipelineRun[]): Check[] {
  const [last] = runs
    .filter(({ pipeline, status }) => pipeline === name && (status === "succeeded" || status === "failed"))
    .filter((run) => !hasOnlyExpired(run))
    .sort((a, b) => Date.parse(b.finishedAt ?? "") - Date.parse(a.finishedAt ?? ""));
  if (!last) return [];
  const id = pipelineId(name);
  const failedSteps = (t: Texts): string => stepsIn(t, last, /^(failed|timed_out|interrupted|expired|cancelled)$/);
  const undelivered = last.deliveries.filter(({ status, code }) => status === "not_delivered" && code !== "no_answer");
  return [
    last.status === "failed"
      ? problem(`${id}failed`, (t) => `${t.pipelineFailed(name, failedSteps(t))}\n${showing(t, last)}`)
      : pass(`${id}failed`, "Its last run succeeded."),
    ...undelivered.map(({ target }) =>
      problem(`${id}undelivered:${target}`, (t) => `${t.pipelineUndelivered(name, target)}\n${showing(t, last)}`),
    ),
  ];
}

export async function checkPipelines(view: View): Promise<Finding> {
  const { host, client, now } = view;
  if (!hasStore(view)) return [];
  const recent = await client.call("pipelines.list", { since: new Date(now - LOOK_BACK_MS).toISOString() });
  const stuck = (await client.call("pipelines.list", { status: "running" })).flatMap((run) => {
    const id = `${pipelineId(run.pipeline)}stuck:${shortId(run.id)}`;
    const idle = waited(view, id, Date.parse(run.updatedAt));
    if (idle <= limitsOf(host).stuck_after) return [];
    const steps = (t: Texts): string => stepsIn(t, run, /^(queued|running)$/);
    return problem(id, (t) => `${t.pipelineStuck(run.pipeline, idle, steps(t))}\n${showing(t, run)}`);
  });
  const names = new Set(recent.map(({ pipeline }) => pipeline));
  return [
    ...[...names].flatMap((name) => checkLastRun(name, recent)),
    ...(stuck.length > 0 && (await waitsForBudget(view)) ? [] : stuck),
  ];
}

/** Every use of the store starts a worker if work is waiting, so only one that cannot start is left to report. */
export async function checkQueue(view: View): Promise<Finding> {
  const { host, client, now } = view;
  if (!hasStore(view)) return [];
  const queued = await client.call("jobs.list", { status: "queued" });
  const seconds = waited(view, "worker", Math.min(now, ...queued.map(({ createdAt }) => Date.parse(createdAt))));
  if (
    seconds <= limitsOf(host).overdue_after ||
    (await client.call("jobs.list", { status: "running", limit: 1 })).length > 0
  )
    return [pass("worker", queued.length > 0 ? "It has been given the work that waits." : "No work is waiting.")];
  if (await waitsForBudget(view)) return [pass("worker", "Work waits for the budget.")];
  return [problem("worker", (t) => t.queueStuck(seconds, join(host.state, "worker.log")))];
}
