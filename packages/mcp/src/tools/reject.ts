import { APPROVAL, APPROVAL_ID } from "../fields.js";
import { defineTool, STOPS } from "../tool.js";

export const reject = defineTool({
  name: "hermes_reject",
  description: "Drop a pending approval for good. Nothing runs.",
  input: APPROVAL_ID,
  output: APPROVAL,
  hints: STOPS,
  run: async ({ approvalId }, { bridge }) => ({ data: await bridge.approvals.reject(approvalId) }),
});
