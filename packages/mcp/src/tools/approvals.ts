import { approveByForm } from "../support/consent.js";
import { APPROVAL, APPROVAL_ID, anObject, BASE, NEXT, TUNE_NEW_SESSION } from "../support/fields.js";
import { howToApprove, howToWait, refusalReply } from "../support/replies.js";
import { ACTS, defineTool, STOPS } from "../support/tool.js";

export const prepare = defineTool({
  name: "hermes_prepare",
  description:
    "Freeze an action for the user to approve. Hermes is not called, so the prompt must state the exact action: recipients, amounts, the full text. Then call hermes_approve, then hermes_result. To have Hermes write the draft, use hermes_run with mode execute.",
  input: { ...BASE, ...TUNE_NEW_SESSION },
  output: { ...APPROVAL, preview: anObject },
  hints: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
  async run(request, { client }) {
    const approval = await client.call("approvals.prepare", request);
    // The caller has its own text already.
    for (const document of approval.preview?.contextFiles ?? []) delete document.text;
    return {
      data: { ...approval, next: approval.status === "awaiting_approval" ? howToApprove(approval) : undefined },
    };
  },
});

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
    return { data: { ...delegation, next: howToWait(delegation.job, call) } };
  },
});

export const reject = defineTool({
  name: "hermes_reject",
  description: "Drop a pending approval for good. Nothing runs.",
  input: APPROVAL_ID,
  output: APPROVAL,
  hints: STOPS,
  run: async ({ approvalId }, { client }) => ({ data: await client.call("approvals.reject", { id: approvalId }) }),
});
