// Reading approvals, and waiting for their decision. None of it needs a config.
import type { Approval, ApprovalState } from "@hermes-action/base";
import { userLocale } from "@hermes-action/config";
import { type Context, isAgentAlone, visibleTo } from "./context/context.js";
import { watchStore } from "./recover.js";
import { approvalView, fullApprovalView } from "./views/approvals.js";
import { describeApproval } from "./views/describe.js";
import { cautionsOn } from "./views/history.js";

export async function get(context: Context, { id }: { id: string }): Promise<Approval> {
  const store = await context.store();
  return fullApprovalView(store, store.approvals.find(id, visibleTo(context)));
}

export async function list(
  context: Context,
  filter: { status?: ApprovalState; search?: string; limit: number },
): Promise<Approval[]> {
  return (await context.store()).approvals.list({ ...filter, principal: visibleTo(context) }).map(approvalView);
}

/** With `text`, the whole subject for a person to judge, for as long as the approval has its content. */
export async function describe(
  context: Context,
  { id }: { id: string },
): Promise<{ approval: Approval; text?: string; cautions?: string[] }> {
  const store = await context.store();
  const record = store.approvals.find(id, visibleTo(context));
  const content = store.content.approval(record.id);
  const isForAgent = isAgentAlone(context);
  const { timeZone } = userLocale(context.env);
  const text = content && describeApproval(store, record, content, { timeZone, isForAgent });
  const cautions = content && (isForAgent ? [] : cautionsOn(store, record, content, timeZone));
  return { approval: fullApprovalView(store, record), text, cautions };
}

/** Returns when it is decided or expires, or the call is ended. Meanwhile it is not sent to anyone's phone. */
export async function holdReviewLease(context: Context, { id }: { id: string }): Promise<Approval> {
  const store = await context.store();
  const { id: approvalId } = store.approvals.find(id, visibleTo(context));
  const lease = store.owners.enter();
  try {
    store.approvals.change(approvalId, { reviewLease: lease.id });
    for await (const _ of watchStore(store, context)) if (!store.approvals.isPending(approvalId)) break;
    return approvalView(store.approvals.find(approvalId));
  } finally {
    lease.release();
  }
}
