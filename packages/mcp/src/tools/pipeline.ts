import { type ErrorInfo, invalidRequest, type PipelineRun, pick } from "@hermes-action/base";
import { values as is, key } from "@hermes-action/config";
import * as v from "valibot";
import { anObject, NEXT } from "../support/fields.js";
import { toolCall } from "../support/outcome.js";
import { boundedReceipts, PAGE_BYTES, pageOf } from "../support/paging.js";
import { ACTS, type Call, defineTool, type Reply } from "../support/tool.js";

const LATEST_RUNS = 10;

function failureOf({ status, steps, finishedAt }: PipelineRun): ErrorInfo | undefined {
  if (finishedAt === undefined || status === "succeeded") return undefined;
  const causes = steps.filter((step) => step.status !== "succeeded" && step.status !== "skipped");
  return {
    code: "job_failed",
    message: `The run ended as ${status}.${causes.map((step) => ` Step ${step.name}: ${step.status}.`).join("")}`,
    hint: "Other steps may have acted. Read steps for the cause, tell the user, and do not start it again unasked.",
  };
}

/** The answers share one page. The rest of each is with its job. */
function replyFor(run: PipelineRun): Reply {
  const again = toolCall("hermes_pipeline", { runId: run.id });
  const answers = run.answers?.map(({ step, text, truncated }, _, all) => ({
    step,
    truncated,
    jobId: run.steps.find(({ name }) => name === step)?.jobId,
    ...pageOf(text, 0, Math.floor(PAGE_BYTES / all.length)),
  }));
  const next = [
    run.status === "running" && `The run goes on. Do not start it again; call ${again}.`,
    ...run.steps.map(
      ({ name, status, jobId, approvalId }) =>
        status === "awaiting_approval" &&
        approvalId &&
        `The step ${name} waits for a yes to what ${toolCall("hermes_result", { jobId })} shows. Call ${toolCall("hermes_approve", { approvalId })} to put it to the user, or hermes_reject to drop it; then ${again}.`,
    ),
    run.finishedAt && !answers && "Its answers have been erased.",
    ...(answers ?? []).map(
      ({ step, jobId, nextOffset }) =>
        nextOffset && `There is more from ${step}: call ${toolCall("hermes_result", { jobId, offset: nextOffset })}.`,
    ),
  ];
  const count = run.steps.flatMap(({ receipts = [] }) => receipts).length;
  const steps = run.steps.map((step) => ({
    ...step,
    receipts: step.receipts && boundedReceipts(step.receipts, count),
  }));
  const error = failureOf(run);
  return {
    data: { ...run, steps, answers, next: next.filter(Boolean).join(" ") || undefined, error },
    failed: error !== undefined,
  };
}

/** A caller that lost its connection finds its run again here. */
async function overview({ client }: Call): Promise<Reply> {
  const latest = await client.call("pipelines.list", { limit: LATEST_RUNS });
  const runs = latest.map((run) => pick(run, "id", "pipeline", "status", "createdAt"));
  return { data: { pipelines: await client.call("pipelines.configured", {}), runs } };
}

async function waitFor(id: string, { client, signal, secondsLeft }: Call): Promise<PipelineRun> {
  return (await client.call("pipelines.wait", { id, timeoutSeconds: secondsLeft() }, { signal })).run;
}

export const pipeline = defineTool({
  name: "hermes_pipeline",
  description:
    "Start one of the user's pipelines, whose steps hand work from profile to profile; or, with runId alone, wait for a run and report it. With no arguments it lists them and your latest runs. A step that acts waits for hermes_approve.",
  input: {
    name: key(is.text, "The pipeline to start."),
    input: key(is.text, "What every step is given. Hermes cannot see your conversation."),
    idempotencyKey: key(is.text, "A retry with the same key starts nothing twice."),
    runId: key(is.text, "The id of an earlier run."),
  },
  output: {
    id: v.string(),
    status: v.string(),
    steps: v.array(anObject),
    answers: v.array(anObject),
    pipelines: v.array(anObject),
    runs: v.array(anObject),
    ...NEXT,
  },
  hints: ACTS,
  isOffered: ({ hasPipelines }) => hasPipelines,
  async run({ runId, ...request }, call) {
    const { name } = request;
    if (Object.keys(request).length === 0)
      return runId === undefined ? overview(call) : replyFor(await waitFor(runId, call));
    if (name === undefined || runId !== undefined) {
      const hint = "Nothing ran. Give name, with input if any, to start a pipeline; or runId alone to see a run.";
      throw invalidRequest("These arguments do not go together.", hint);
    }
    const { id, repeated, warnings } = await call.client.call("pipelines.start", { ...request, name });
    if (!repeated) call.owns(id, "run");
    return replyFor({ ...(await waitFor(id, call)), repeated, warnings });
  },
});
