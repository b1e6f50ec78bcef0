// Receipts and jobs, to look back over.
import { compact, hasCode, type Locale, sha256 } from "@hermes-action/base";
import { type ActivityFilter, isSuperseded, type JobRecord } from "@hermes-action/jobs";
import { newTarget } from "../context/audit.js";
import type { Context } from "../context/context.js";
import { read } from "../job-log.js";
import { watchStore } from "../recover.js";
import { askerOf } from "../views/approvals.js";
import { describeReason } from "../views/report-receipts.js";
import { iso } from "../views/times.js";
import { actionPages, actionRow, described } from "./actions.js";
import type { ActionPage, ActionRow, JobPage, JobRow, Note } from "./shapes.js";

export function jobRow(job: JobRecord, locale: Locale): JobRow {
  const { id, status, reason, summary } = job;
  return compact({
    ...{ id, status, reason, presetName: summary.presetName, requestedMode: summary.requestedMode },
    title: job.origin.title?.text,
    at: iso(job.createdAt),
    askedBy: askerOf(job, locale.language),
    why: reason && describeReason(reason, locale.language),
  });
}

export async function receipts(
  context: Context,
  filter: ActivityFilter & { profile?: string },
  locale: Locale,
): Promise<ActionRow[]> {
  return (await (await context.store()).activity.actions(filter)).map((action) => actionRow(action, locale));
}

export async function receipt(context: Context, id: string, locale: Locale): Promise<ActionPage> {
  const store = await context.store();
  return actionPages(store, locale)(described(store.actions.find(id), locale));
}

/** What a person found when they looked. The receipt itself stays as it is. */
export async function note(
  context: Context,
  { id, ...found }: { id: string } & Pick<Note, "found" | "text">,
): Promise<null> {
  const store = await context.store();
  store.actions.note(store.actions.find(id).id, found, newTarget(context));
  return null;
}

export async function jobs(context: Context, filter: ActivityFilter, locale: Locale): Promise<JobRow[]> {
  return (await (await context.store()).activity.jobs(filter)).map((job) => jobRow(job, locale));
}

export async function job(context: Context, id: string, locale: Locale): Promise<JobPage> {
  const store = await context.store();
  const log = await read(context, { id }).then(
    ({ receipts: _, ...rest }) => rest,
    (error: unknown) => (hasCode(error, "result_expired") ? undefined : Promise.reject(error)),
  );
  const record = store.jobs.find(id);
  const actions = store.actions.ofJob(record.id).filter((action) => !isSuperseded(action));
  const held = log?.events.flatMap((event) => (event.type === "approval" ? event.approvalId : [])) ?? [];
  const asked = new Set([record.approvalId, ...held, ...actions.map(({ approvalId }) => approvalId)]);
  return compact({
    ...jobRow(record, locale),
    pendingId: [...asked].find((one) => one && store.approvals.findIfKept(one)?.status === "awaiting_approval"),
    ...{ approvalId: record.approvalId, nextJobId: record.nextJobId, pipeline: record.origin.pipeline, log },
    receipts: actions.map((action) => actionRow(action, locale)),
  });
}

/** Returns as soon as the store differs from `after`, with what to pass next time. */
export async function change(
  context: Context,
  { after, timeoutSeconds }: { after?: string; timeoutSeconds: number },
): Promise<{ cursor: string }> {
  const store = await context.store();
  const problems = (): string => String(store.problems.all().flatMap(({ id, confirmed }) => (confirmed ? id : [])));
  const cursor = (): string => sha256(`${store.changes.stamp()} ${store.activity.latestStep()} ${problems()}`);
  for await (const _ of watchStore(store, { signal: context.signal, limitMs: timeoutSeconds * 1000 }))
    if (cursor() !== after) break;
  return { cursor: cursor() };
}
