import { askInForm, pendingId } from "../support/ask-in-form.js";
import { APPROVAL, APPROVAL_ID, anObject, BASE, OUTCOME, TUNE_NEW_SESSION } from "../support/fields.js";
import { follow } from "../support/follow.js";
import { howToWait, outcomeOf } from "../support/outcome.js";
import { runReply } from "../support/replies.js";
import { ACTS, defineTool, STOPS } from "../support/tool.js";

export const prepare = defineTool({
  name: "hermes_prepare",
  description:
    "Ask for an open-ended task, for work whose calls cannot be listed beforehand: a shell session, coding, a browser. Hermes is not called; go on with hermes_approve. The yes opens local tools only: mail, payments and the like still need their own. For those, use hermes_run with mode execute.",
  input: { ...BASE, ...TUNE_NEW_SESSION },
  output: { ...APPROVAL, preview: anObject },
  hints: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
  async run(request, call) {
    const approval = await call.client.call("approvals.prepare", request);
    // The caller has its own text already.
    for (const document of approval.preview?.contextFiles ?? []) delete document.text;
    // The approval of a retry may have been decided, or revised, long ago.
    const standing = await follow({ kind: "approval", id: approval.id }, call);
    const { next, error } = outcomeOf(standing, call);
    if (!standing.job) return { data: { ...approval, next, error }, failed: error !== undefined };
    return { data: { ...approval, next: `It has led to a job. For the outcome, ${howToWait(standing.job.id, call)}` } };
  },
});

export const approve = defineTool({
  name: "hermes_approve",
  description:
    "Put a pending approval to the user, in a form. On their yes it is carried out once, and the receipts come back. Otherwise it stays pending, and the error says how else they can approve. You cannot approve it yourself.",
  input: APPROVAL_ID,
  output: { approval: anObject, job: anObject, ...OUTCOME },
  hints: ACTS,
  async run({ approvalId }, call) {
    const id = await pendingId(call, approvalId);
    const start = { kind: "approval", id } as const;
    // A call that is held is asked about while its job runs, which `follow` would only wait for.
    const refusal = await askInForm(call, id);
    const standing = refusal
      ? { ...(await follow(start, call)), refusal }
      : await follow(start, call, { asks: true, owns: true, secondsLeft: call.secondsLeft });
    const reply = await runReply(standing, call);
    const { preview: _, actions: __, ...approval } = await call.client.call("approvals.get", { id });
    if (approval.status !== "approved") return reply;
    const job = approval.jobId ? await call.client.call("jobs.get", { id: approval.jobId }) : standing.job;
    return { ...reply, data: { ...reply.data, approval, job } };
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
