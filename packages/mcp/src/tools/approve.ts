import { approveByForm } from "../support/consent.js";
import { APPROVAL_ID, anObject, NEXT } from "../support/fields.js";
import { howToWait, refusalReply } from "../support/replies.js";
import { ACTS, defineTool } from "../support/tool.js";

export const approve = defineTool({
  name: "hermes_approve",
  description:
    "Put a pending approval to the user, in a form. If they confirm, it runs once as a job; get the outcome with hermes_result. If not, nothing runs, and the error says how else they can approve. You cannot approve it yourself.",
  input: APPROVAL_ID,
  output: { approval: anObject, job: anObject, ...NEXT },
  hints: ACTS,
  async run({ approvalId }, call) {
    const delegation = await approveByForm(approvalId, call);
    if (!delegation.job) return refusalReply(delegation);
    call.owns(delegation.job.id);
    return { data: { ...delegation, next: howToWait(delegation.job, call) } };
  },
});
