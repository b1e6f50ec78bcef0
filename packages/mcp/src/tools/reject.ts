import { APPROVAL, APPROVAL_ID } from "../support/fields.js";
import { defineTool, STOPS } from "../support/tool.js";

export const reject = defineTool({
  name: "hermes_reject",
  description: "Drop a pending approval for good. Nothing runs.",
  input: APPROVAL_ID,
  output: APPROVAL,
  hints: STOPS,
  run: async ({ approvalId }, { client }) => ({ data: await client.call("approvals.reject", { id: approvalId }) }),
});
