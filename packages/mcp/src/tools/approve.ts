import { APPROVAL_ID, anObject, NEXT } from "../fields.js";
import { howToWait, refusalReply } from "../replies.js";
import { ACTS, defineTool } from "../tool.js";

export const approve = defineTool({
  name: "hermes_approve",
  description:
    "Put a pending approval to the user, in a form. If they confirm, it runs once as a job; get the outcome with hermes_result. If not, nothing runs, and the error says how else they can approve. You cannot approve it yourself.",
  input: APPROVAL_ID,
  output: { approval: anObject, job: anObject, ...NEXT },
  hints: ACTS,
  async run({ approvalId }, call) {
    const delegation = await call.bridge.approvals.approve(approvalId, call.confirm);
    if (!delegation.job) return refusalReply(delegation);
    call.owns(delegation.job.id);
    return { data: { ...delegation, next: howToWait(delegation.job, call) } };
  },
});
