import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Check, fail, type PipelineRun, pass, shortId, storePath } from "@hermes-action/base";
import { formatSpan } from "../wording.js";
import { type Finding, limitsOf, type View } from "./probe.js";

/** How long the failure of a pipeline that does not run again stays a problem. */
const LOOK_BACK_MS = 7 * 86_400_000;

export const pipelineId = (name: string): string => `pipeline:${name}:`;

const hasStore = ({ host }: View): boolean => existsSync(storePath(host.state));
const showing = ({ id }: PipelineRun): string => `See: hermes-action pipeline show ${shortId(id)}`;

function stepsIn(run: PipelineRun, states: RegExp): string {
  const steps = run.steps.filter(({ status }) => states.test(status));
  return steps.map(({ name, status }) => `${name}: ${status}`).join(", ") || "no step is to blame";
}

/** A person's no is not a fault, and proves nothing either. */
function checkLastRun(name: string, runs: readonly PipelineRun[]): Check[] {
  const [last] = runs
    .filter(({ pipeline, status }) => pipeline === name && (status === "succeeded" || status === "failed"))
    .sort((a, b) => Date.parse(b.finishedAt ?? "") - Date.parse(a.finishedAt ?? ""));
  if (!last) return [];
  const id = pipelineId(name);
  const culprits = stepsIn(last, /^(failed|timed_out|interrupted|expired|cancelled)$/);
  const undelivered = last.deliveries.filter(({ status, code }) => status === "not_delivered" && code !== "no_answer");
  return [
    last.status === "failed"
      ? fail(`${id}failed`, `The pipeline ${name} failed (${culprits}).\n${showing(last)}`)
      : pass(`${id}failed`, "Its last run succeeded."),
    ...undelivered.map(({ target }) =>
      fail(
        `${id}undelivered:${target}`,
        `The result of the pipeline ${name} did not reach ${target}.\n${showing(last)}`,
      ),
    ),
  ];
}

export async function checkPipelines(view: View): Promise<Finding> {
  const { host, client, now } = view;
  if (!hasStore(view)) return [];
  const recent = await client.call("pipelines.list", { since: new Date(now - LOOK_BACK_MS).toISOString() });
  const stuck = (await client.call("pipelines.list", { status: "running" })).flatMap((run) => {
    const idle = (now - Date.parse(run.updatedAt)) / 1000;
    if (idle <= limitsOf(host).stuck_after) return [];
    const detail = `The pipeline ${run.pipeline} is stuck: no step has moved for ${formatSpan(idle)} (${stepsIn(run, /^(queued|running)$/)}).`;
    return fail(`${pipelineId(run.pipeline)}stuck:${shortId(run.id)}`, `${detail}\n${showing(run)}`);
  });
  const names = new Set(recent.map(({ pipeline }) => pipeline));
  return [...[...names].flatMap((name) => checkLastRun(name, recent)), ...stuck];
}

/** Every use of the store starts a worker if work is waiting, so only one that cannot start is left to report. */
export async function checkQueue(view: View): Promise<Finding> {
  const { host, client, now } = view;
  if (!hasStore(view)) return [];
  const queued = await client.call("jobs.list", { status: "queued" });
  const waited = (now - Math.min(now, ...queued.map(({ createdAt }) => Date.parse(createdAt)))) / 1000;
  if (
    waited <= limitsOf(host).overdue_after ||
    (await client.call("jobs.list", { status: "running", limit: 1 })).length > 0
  )
    return [pass("worker", queued.length > 0 ? "It has been given the work that waits." : "No work is waiting.")];
  const detail = `A job has waited for ${formatSpan(waited)}, and none is running, although the worker was started.`;
  return [fail("worker", `${detail}\nSee ${join(host.state, "worker.log")}.`)];
}
