// Approvals in their parts, for a page to lay out.
import { compact, type Locale } from "@hermes-action/base";
import { type ApprovalRecord, isSuperseded, type Store, type Subject } from "@hermes-action/jobs";
import { describeBatch } from "@hermes-action/policy/tools";
import type { Context } from "../context/context.js";
import { askerOf, digestOf } from "../views/approvals.js";
import { titleOf } from "../views/card.js";
import { factsOf, powersOf } from "../views/describe.js";
import { historyOf } from "../views/history.js";
import { TEXTS } from "../views/texts.js";
import { iso } from "../views/times.js";
import { repeatOf } from "../views/warnings.js";
import { actionPages, actionRow, type Described, described } from "./actions.js";
import { jobRow } from "./activity.js";
import type { ApprovalPage, ApprovalRow, ShownSubject } from "./shapes.js";

const MOST_EXPIRED = 20;

function headOf(
  store: Store,
  { id, kind, origin, summary }: ApprovalRecord,
  actions: readonly Described[],
  locale: Locale,
): Pick<ApprovalRow, "kind" | "headline"> {
  const fallback = origin.title?.text ?? summary.skill ?? summary.tool ?? summary.presetName;
  if (kind !== "calls") {
    const subject = store.content.approval(id)?.subject;
    return { kind, headline: subject && subject.kind !== "calls" ? titleOf(subject, locale) : fallback };
  }
  const calls = actions.flatMap(({ description }) => description ?? []);
  const [first] = calls;
  if (!first) return { kind: "other", headline: fallback };
  if (actions.length === 1) return { kind: first.kind, headline: first.headline };
  return {
    kind: calls.every((call) => call.kind === first.kind) ? first.kind : "other",
    headline: TEXTS[locale.language].batch(actions.length, describeBatch(calls, locale.language), false),
  };
}

const actionsOf = (store: Store, { id }: ApprovalRecord, locale: Locale): Described[] =>
  store.actions.ofApproval(id).map((action) => described(action, locale));

function approvalRow(
  store: Store,
  approval: ApprovalRecord,
  actions: readonly Described[],
  locale: Locale,
): ApprovalRow {
  const { id, status, createdAt, expiresAt } = approval;
  return {
    ...{ id, status, createdAt: iso(createdAt), expiresAt: iso(expiresAt), count: actions.length },
    ...headOf(store, approval, actions, locale),
    askedBy: askerOf(approval, locale.language),
    isRepeat: actions.some(({ action }) => action.status === "proposed" && repeatOf(store, action)),
  };
}

/** Oldest first, so that a new one moves nothing under the owner's finger. */
export async function waiting(context: Context, locale: Locale): Promise<Record<"pending" | "expired", ApprovalRow[]>> {
  const store = await context.store();
  const rows = (records: ApprovalRecord[]): ApprovalRow[] =>
    records.map((one) => approvalRow(store, one, actionsOf(store, one, locale), locale));
  return store.snapshot(() => {
    const pending = store.approvals.list({ status: "awaiting_approval", limit: Number.MAX_SAFE_INTEGER });
    const expired = store.approvals.list({ status: "expired", limit: MOST_EXPIRED });
    return {
      pending: rows(pending.reverse()),
      expired: rows(expired.filter(({ id }) => store.approvals.canAskAgain(id))),
    };
  });
}

function shownSubject(subject: Subject, { language }: Locale): ShownSubject {
  switch (subject.kind) {
    case "calls":
      return { kind: "calls", request: subject.rehearsed?.request, comment: subject.comment };
    case "command":
      return { kind: "command", command: subject.command, why: subject.description };
    case "skill":
      return { kind: "skill", scores: subject.scores, diff: subject.diff };
    case "task": {
      const { request, draft, context } = subject.run;
      const texts = context.flatMap(({ kind, name, text }) =>
        kind === "text" || kind === "output-schema" ? { name, text } : [],
      );
      return { kind: "task", powers: powersOf(subject, language), request, draft, texts };
    }
  }
}

/** What is asked again after a pause is only the rest, with numbers of its own. */
function firstIdOf({ approvals }: Store, approval: ApprovalRecord): string {
  for (let first = approval; ; ) {
    const asked = first.askedAgainFrom ? approvals.findIfKept(first.askedAgainFrom) : undefined;
    const earlier = asked?.status === "expired" ? asked : approvals.editedInto(first.id);
    if (!earlier) return first.id;
    first = earlier;
  }
}

function pageOf(store: Store, approval: ApprovalRecord, locale: Locale): ApprovalPage {
  const { id, status, channels, replacedBy, askedAgainFrom, parentJobId, revisionJobId } = approval;
  const content = status === "awaiting_approval" ? store.content.approval(id) : undefined;
  const subject = content?.subject;
  const calls = subject?.kind === "calls" ? subject : undefined;
  const actions = actionsOf(store, approval, locale);
  const actionPage = actionPages(store, locale);
  const earlier = calls?.editedFrom ? store.actions.ofApproval(calls.editedFrom) : [];
  const isRehearsed = calls && parentJobId && store.jobs.findIfKept(parentJobId)?.kind === "rehearsal";
  const others = isRehearsed ? store.actions.ofJob(parentJobId) : [];
  const revising = store.jobs.revising(id);
  const jobId = approval.jobId ?? revisionJobId ?? revising?.id;
  const job = jobId ? store.jobs.findIfKept(jobId) : undefined;
  return compact({
    ...approvalRow(store, approval, actions, locale),
    ...{ digest: digestOf(approval), channels, pipeline: approval.origin.pipeline },
    decidedBy: approval.decidedBy?.principal,
    canAskAgain: store.approvals.canAskAgain(id) || undefined,
    subject: subject && shownSubject(subject, locale),
    actions: actions.map((action, index) => actionPage(action, earlier[index])),
    besides: others.filter((one) => one.approvalId !== id && !isSuperseded(one)).map((one) => actionRow(one, locale)),
    facts: content ? factsOf(store, approval, content, locale, { withHome: false }) : [],
    askedAgain: content && askedAgainFrom && historyOf(store, approval, content, locale),
    successor: replacedBy ?? store.approvals.askedAgainAs(id)?.id ?? (revisionJobId && job?.approvalId),
    firstId: firstIdOf(store, approval),
    isEdited: replacedBy !== undefined,
    canEdit: !revising && calls !== undefined && actions.every(({ action }) => action.timing !== "session"),
    canRevise: !revising && (subject?.kind === "task" || calls?.rehearsed !== undefined),
    job: job && jobRow(job, locale),
  });
}

export async function page(context: Context, id: string, locale: Locale): Promise<ApprovalPage> {
  const store = await context.store();
  return store.snapshot(() => pageOf(store, store.approvals.find(id), locale));
}
