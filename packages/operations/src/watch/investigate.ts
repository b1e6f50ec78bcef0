import { faultOf, pass, sha256, shortId } from "@hermes-action/base";
import type { Finding, View } from "../probes/probe.js";
import { pipelineId } from "../probes/work.js";
import { problem } from "../worded.js";
import type { Problem } from "./problems.js";

export const PAUSE_MS = 15 * 60_000;
export const INVESTIGATION = "monitoring";

// A run would add to the cost of the first five, or may have caused them. The others are our own, not Hermes'.
const NO_USE_FOR_A_MODEL =
  /^(model|outage|fallback|budget|banned|worker|telegram|plugin|config|inbox|improve|brief|pipeline:unreadable|monitoring)(:|$)/;

/** Hands new problems to the manifest's monitoring pipeline, but never one of that pipeline's own. */
export async function investigate({ host, client, now, isPaused }: View, open: readonly Problem[]): Promise<Finding> {
  const name = host.manifest.alerts?.pipeline;
  if (name === undefined) return [];
  if (!(await client.call("pipelines.configured", {})).some((pipeline) => pipeline.name === name))
    return [problem(INVESTIGATION, (t) => t.noPipeline(host.place(["alerts", "pipeline"]), name))];
  const due = open.filter(
    ({ id, confirmed, investigated }) =>
      confirmed && !investigated && !NO_USE_FOR_A_MODEL.test(id) && !id.startsWith(pipelineId(name)),
  );
  if (due.length === 0) return [pass(INVESTIGATION, `No problem is waiting for the pipeline ${name}.`)];

  if (isPaused) return undefined;

  // A problem that keeps coming and going must not keep a model busy.
  const earlier = (await client.call("pipelines.list", { name, limit: 20 })).filter(
    ({ startedFrom }) => startedFrom === "watchdog",
  );
  if (earlier.some(({ status, createdAt }) => status === "running" || now - Date.parse(createdAt) < PAUSE_MS))
    return [pass(INVESTIGATION, `The pipeline ${name} ran a moment ago. New problems wait for its next run.`)];

  const text = due
    .map(({ id, since, detail }) => `${id}, since ${new Date(since).toISOString()}\n${detail}`)
    .join("\n\n");
  try {
    // As context, since a finding quotes what scripts and servers have said.
    const run = await client.call("pipelines.start", {
      name,
      input: "The watchdog has found the problems in the attached findings.",
      context: [{ name: "findings", text: Buffer.from(text.replaceAll("\0", "")).toString() }],
      idempotencyKey: `watchdog:${sha256(`${name}\n${text}`)}`,
    });
    for (const problem of due) problem.investigated = true;
    return [pass(INVESTIGATION, `The pipeline ${name} was started, as run ${shortId(run.id)}.`)];
  } catch (error) {
    return [problem(INVESTIGATION, (t) => t.cannotStart(name, faultOf(error)))];
  }
}
