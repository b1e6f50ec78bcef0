import { APPROVAL, anObject, BASE, TUNE_NEW_SESSION } from "../support/fields.js";
import { howToApprove } from "../support/replies.js";
import { defineTool } from "../support/tool.js";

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
