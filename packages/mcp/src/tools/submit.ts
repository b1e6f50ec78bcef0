import { delegate } from "../support/consent.js";
import { BASE, JOB, MODE, TUNE } from "../support/fields.js";
import { howToWait, refusalReply } from "../support/replies.js";
import { ACTS, defineTool } from "../support/tool.js";

export const submit = defineTool({
  name: "hermes_submit",
  description:
    "Queue a task and return its job at once, for long or parallel work. Modes as in hermes_run. The job outlives this connection. Get the answer with hermes_result.",
  input: { ...BASE, ...TUNE, ...MODE },
  output: JOB,
  hints: ACTS,
  async run(request, call) {
    const delegation = await delegate(request, call);
    if (!delegation.job) return refusalReply(delegation);
    if (!delegation.repeated) call.owns(delegation.job.id);
    return { data: { ...delegation.job, next: howToWait(delegation.job, call) } };
  },
});
