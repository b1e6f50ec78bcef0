import { pick, type RunResult } from "@hermes-action/base";
import { values as is, key } from "@hermes-action/config";
import { BASE, JOB, MODE, RUN_RESULT, TUNE } from "../support/fields.js";
import { follow, submitRequest } from "../support/follow.js";
import { howToWait } from "../support/outcome.js";
import { pageOf } from "../support/paging.js";
import { joblessReply, runAndWait, withOutcome } from "../support/replies.js";
import { ACTS, defineTool, READS, type Reply } from "../support/tool.js";

function dryRunReply(result: RunResult): Reply {
  const { status, effective, prompt, enforcement, withheldToolsets } = result;
  // The prompt can be far more than a page, and would otherwise stand in the command a second time.
  const { text, nextOffset } = pageOf(prompt, 0, 16_000);
  const command = result.command.map((word) => (word === `--query=${prompt}` ? "--query=<prompt>" : word));
  const way = result.adapterReason ? pick(result, "adapter", "adapterReason") : {};
  const launch = { command, prompt: text, ...pick(result, "promptBytes", "promptChars", "delivery"), ...way };
  const output = JSON.stringify(launch, null, 2);
  const modes = { requestedMode: effective.requestedMode, effectiveMode: effective.mode };
  const warnings = result.warnings.concat(
    nextOffset ? `Only the first ${nextOffset} bytes of the prompt are shown.` : [],
  );
  return {
    data: { status, output, ...modes, enforcement, withheldToolsets, ...way, warnings },
    text: [output, ...warnings],
  };
}

export const run = defineTool({
  name: "hermes_run",
  description:
    "Hand a task to Hermes and wait. To act (send, post, pay), use mode execute: Hermes rehearses, the user sees the exact calls in a form, and on their yes just those are made. Only receipts with status done have happened. plan (default) and draft change nothing; request-approval rehearses without asking. If the status is queued, running or awaiting_approval, follow next.",
  input: {
    ...BASE,
    ...TUNE,
    ...MODE,
    yolo: key(is.flag, "The user must still confirm."),
    dryRun: key(is.flag, "Return the prompt and run nothing."),
  },
  output: RUN_RESULT,
  hints: ACTS,
  async run({ dryRun, ...request }, call) {
    return dryRun ? dryRunReply(await call.client.call("requests.dryRun", request)) : runAndWait(request, call);
  },
});

export const plan = defineTool({
  name: "hermes_plan",
  description:
    "Ask Hermes for a plan, research or advice. Tools that change anything are withheld (the result's enforcement says how surely); it may read the web. Prefer this to hermes_run when nothing is to be done yet. If status is queued or running, go on with hermes_result.",
  input: { ...BASE, ...TUNE },
  output: RUN_RESULT,
  hints: (settings) => (settings?.plansAreReadOnly ? { ...READS, idempotentHint: false, openWorldHint: true } : ACTS),
  run: (request, call) => runAndWait({ ...request, mode: "plan" }, call),
});

export const submit = defineTool({
  name: "hermes_submit",
  description:
    "Queue a task and return its job at once, for long or parallel work. Modes as in hermes_run; an execute stops at awaiting_approval, for hermes_approve. The job outlives this connection. Get the answer with hermes_result.",
  input: { ...BASE, ...TUNE, ...MODE },
  output: JOB,
  hints: ACTS,
  async run(request, call) {
    const { start, warnings, asks, owns } = await submitRequest(request, call);
    // Only a task can be asked about without waiting for Hermes.
    const standing = await follow(start, call, { asks: asks && start.kind === "approval", owns });
    if (!standing.job) return joblessReply(standing, call);
    const job = withOutcome({ ...standing.job, warnings }, standing, call);
    const next = job.next ?? `For its output, ${howToWait(job.id, call)}`;
    return { data: { ...job, next }, failed: job.error !== undefined };
  },
});
