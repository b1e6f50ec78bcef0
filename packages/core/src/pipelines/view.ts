// The shape of a run for frontends, kept apart from the stored one so that each can stay stable.
import { compact, type ErrorInfo, type Mode, shortId } from "@hermes-action/base";
import {
  type DeliveryRecord,
  finalSteps,
  type RunRecord,
  type RunState,
  type StepRecord,
  type StepResult,
  type Store,
} from "@hermes-action/jobs";
import { iso, isoIfSet } from "../record/views.js";

export interface PipelineRunStep
  extends Pick<StepRecord, "name" | "status" | "needs" | "mode" | "presetName" | "jobId" | "approvalId"> {
  startedAt?: string;
  finishedAt?: string;
  error?: ErrorInfo;
  warnings?: string[];
}

export interface Answer {
  step: string;
  text: string;
}

/** Times are ISO 8601 in UTC. A field that does not apply yet is absent. */
export interface PipelineRun {
  id: string;
  pipeline: string;
  status: RunState;
  /** The transport, or what started it unasked. */
  startedFrom: string;
  /** The cap on its steps' modes. */
  mode?: Mode;
  createdAt: string;
  /** When a step last changed. */
  updatedAt: string;
  finishedAt?: string;
  /** When its answers are erased. */
  expiresAt?: string;
  steps: PipelineRunStep[];
  deliveries: Pick<DeliveryRecord, "target" | "status" | "reason">[];
  /** Of the steps that nothing follows, from the end of the run until it expires. A list leaves them out. */
  answers?: Answer[];
  /** An earlier call with the same key started it. */
  repeated?: true;
  warnings?: string[];
}

const HELD_BACK = {
  queue_full: "It waits for room in the queue (jobs.max_queued).",
  approvals_full: "It waits until fewer approvals are pending (approvals.max_pending).",
} as const;

function heldCalls({ jobId }: StepRecord, store: Store | undefined): string[] {
  return ((jobId && store?.approvals.pendingCallsOf(jobId)) || []).map(
    ({ id, summary, channels }) =>
      `Its call of ${summary.tool} waits for a person: hermes-action approvals ${channels.includes("local") ? "approve" : "show"} ${shortId(id)}`,
  );
}

function stepView(step: StepRecord, result: StepResult | undefined, calls: readonly string[]): PipelineRunStep {
  const { name, status, needs, mode, presetName, jobId, approvalId, heldBack } = step;
  const warnings = [...(heldBack ? [HELD_BACK[heldBack]] : []), ...(result?.warnings ?? []), ...calls];
  return compact({
    ...{ name, status, needs, mode, presetName, jobId, approvalId },
    startedAt: isoIfSet(step.startedAt),
    finishedAt: isoIfSet(step.finishedAt),
    error: result?.error,
    warnings: warnings.length > 0 ? warnings : undefined,
  });
}

export function answersOf(run: RunRecord, { runs }: Store): Answer[] {
  return finalSteps(run).flatMap(({ name }) => {
    const text = runs.content.result(run.id, name)?.answer;
    return text === undefined ? [] : { step: name, text };
  });
}

/** No content, but what its steps are waiting for. */
export function progressView(run: RunRecord, store: Store): PipelineRun {
  return { ...runView(run), steps: run.steps.map((step) => stepView(step, undefined, heldCalls(step, store))) };
}

/** With the store, it also has the content that is still kept. */
export function runView(run: RunRecord, store?: Store): PipelineRun {
  const kept = (run.expiresAt ?? Number.POSITIVE_INFINITY) > Date.now() ? store : undefined;
  return compact({
    id: run.id,
    pipeline: run.pipeline,
    status: run.status,
    startedFrom: run.origin.transport,
    mode: run.mode,
    createdAt: iso(run.createdAt),
    updatedAt: iso(run.updatedAt),
    finishedAt: isoIfSet(run.finishedAt),
    expiresAt: isoIfSet(run.expiresAt),
    steps: run.steps.map((step) =>
      stepView(step, kept?.runs.content.result(run.id, step.name), heldCalls(step, store)),
    ),
    deliveries: run.deliveries.map(({ target, status, reason }) => compact({ target, status, reason })),
    answers: kept && run.finishedAt !== undefined ? answersOf(run, kept) : undefined,
  });
}
