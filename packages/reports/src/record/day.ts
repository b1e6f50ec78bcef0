// The record of a span of time. It is made of receipts and states, and has no word of a model's answer.
import { currentHead } from "@hermes-action/audit";
import {
  addDays,
  auditPath,
  compact,
  type Day,
  type DayAction,
  type DayApproval,
  dateAt,
  type Env,
  momentOf,
} from "@hermes-action/base";
import { budget, callOf, iso, pauseView } from "@hermes-action/engine";
import type { StoreContext } from "@hermes-action/engine/context";
import {
  type ActionRecord,
  type ApprovalRecord,
  isSuperseded,
  type JobRecord,
  RECORD_LIFETIME_MS,
  type Span,
  type Store,
} from "@hermes-action/jobs";
import { describeCall } from "@hermes-action/policy/tools";
import { hermesRoot, modelCostIn } from "@hermes-action/runtime/home";
import { zoneOf } from "../zone.js";
import { chooseDate } from "./choose-date.js";

function dayAction(action: ActionRecord, timeZone: string): DayAction {
  const { id, status, code, profile, server, tool, allowedBy, approvalId, finishedAt, startedAt, proposedAt } = action;
  const call = callOf(action);
  const [en, ja] = call
    ? [describeCall(call, { language: "en", timeZone }), describeCall(call, { language: "ja", timeZone })]
    : [];
  return compact({
    ...{ id, status, code, profile, server, tool, allowedBy, approvalId },
    at: iso(finishedAt ?? startedAt ?? proposedAt),
    headline: en && ja && { en: en.headline, ja: ja.headline },
    recipients: en?.recipients.map(({ address }) => address) ?? [],
    amount:
      en?.amount &&
      compact({ value: en.amount.value, currency: en.amount.currency, inMinorUnits: en.amount.inMinorUnits }),
  });
}

function dayApproval(store: Store, { id, kind, summary, expiresAt }: ApprovalRecord, timeZone: string): DayApproval {
  const actions = store.actions.ofApproval(id);
  const headline = actions[0] && dayAction(actions[0], timeZone).headline;
  const name = summary.skill ?? summary.presetName;
  return compact({ id, kind, name, expiresAt: iso(expiresAt), actions: actions.length, headline });
}

/** One that was edited, revised or asked for again is told of by what took its place. */
function isReplaced(store: Store, action: ActionRecord): boolean {
  const { status, approvalId = "" } = action;
  return isSuperseded(action) || (status === "rejected" && !!store.approvals.findIfKept(approvalId)?.revisionJobId);
}

/** Its actions, its commit or its approval tell of the other reasons. */
const wentWrong = ({ status, reason = "not_started" }: JobRecord): boolean =>
  ["failed", "timed_out", "interrupted"].includes(status) && !/^(action_|approval_expired|commit_failed)/.test(reason);

function costIn(env: Env, span: Span): Day["cost"] {
  const { usd, hasUnpriced, unreadable } = modelCostIn(hermesRoot(env), span, budget.includedProviders(env));
  return { usd, isPartial: hasUnpriced || unreadable.length > 0 };
}

async function recordOf(context: StoreContext, span: Span, timeZone: string): Promise<Day> {
  const store = await context.store();
  const [pause, away] = [store.pause.current(), store.controls.away()];
  const jobs = store.history.jobs(span);
  const waiting = store.approvals.list({ status: "awaiting_approval", limit: Number.MAX_SAFE_INTEGER });
  return compact({
    ...{ date: dateAt(span.from, timeZone), timeZone, from: iso(span.from), until: iso(span.until) },
    actions: store.history
      .actions(span)
      .flatMap((action) => (isReplaced(store, action) ? [] : dayAction(action, timeZone))),
    expired: store.history.expiredApprovals(span).map((approval) => dayApproval(store, approval, timeZone)),
    jobs: {
      ended: jobs.filter(({ kind, startedAt }) => kind !== "commit" && startedAt !== undefined).length,
      failed: jobs.filter(wentWrong).map(({ id, status, summary }) => ({ id, status, presetName: summary.presetName })),
    },
    cost: costIn(context.env, span),
    mayBeIncomplete: span.from < Date.now() - RECORD_LIFETIME_MS,
    waiting: waiting
      .sort((a, b) => a.expiresAt - b.expiresAt)
      .map((approval) => dayApproval(store, approval, timeZone)),
    pause: pause && pauseView(pause),
    away: away && { until: iso(away.until) },
    auditHead: currentHead(auditPath(context.env, context.cwd)),
  });
}

export function today(context: StoreContext, { date: typed = "today" }: { date?: string }): Promise<Day> {
  const timeZone = zoneOf(context);
  const date = chooseDate(typed, dateAt(Date.now(), timeZone));
  const span = { from: momentOf(date, "00:00", timeZone), until: momentOf(addDays(date, 1), "00:00", timeZone) };
  return recordOf(context, span, timeZone);
}

export async function since(context: StoreContext, input: { from: string; timeZone?: string }): Promise<Day> {
  // Under the write lock, so that nothing with an earlier time is still on its way into the store.
  const until = (await context.store()).atomically(Date.now, { announce: false });
  return recordOf(context, { from: Date.parse(input.from), until }, input.timeZone ?? zoneOf(context));
}
