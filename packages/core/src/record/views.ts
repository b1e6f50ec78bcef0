// The public shapes of jobs and approvals, kept apart from the stored ones so that each can stay stable.
import {
  type ApprovalState,
  type Channel,
  compact,
  describeCommand,
  type JobState,
  type Mode,
  type Risk,
  type RunResult,
  sha256,
} from "@hermes-action/base";
import type { ApprovalRecord, JobRecord, Message, Report, Summary, Work } from "@hermes-action/jobs";
import { findHermes, hermesHome } from "@hermes-action/runtime";

interface Labels {
  requestedMode: Mode;
  effectiveMode: Mode;
  presetName: string;
  detectedRisks: Risk[];
}

/** Times are ISO 8601 in UTC. A field that does not apply yet is absent. */
export interface Job extends Labels {
  id: string;
  status: JobState;
  createdAt: string;
  startedAt?: string;
  finishedAt?: string;
  /** When its output is erased. */
  expiresAt?: string;
  exitCode?: number;
  sessionId?: string;
  /** The approval that it left, or the one that let it run. */
  approvalId?: string;
  warnings?: string[];
}

export interface JobResult
  extends Job,
    Partial<
      Pick<
        RunResult,
        | "adapter"
        | "adapterReason"
        | "enforcement"
        | "withheldToolsets"
        | "mayStillBeRunning"
        | "usage"
        | "durationMs"
        | "error"
      >
    > {
  /** Absent until the job has finished. */
  output?: { stdout: string; stderr: string; truncated: boolean };
}

/** Exactly what a yes would run. */
export interface Preview extends Labels {
  /** The request. */
  action: string;
  draft?: string;
  /** For a held tool call, whose arguments are the draft: the tool, and the gate that held it. */
  tool?: string;
  gate?: string;
  /** For a change to a skill, whose scores are the action and whose diff is the draft. No Hermes runs for it. */
  skill?: { name: string; profile: string; path: string };
  /** With `text` where the caller sent text, which the approver could read nowhere else. */
  contextFiles: { path: string; bytes: number; sha256: string; text?: string }[];
  promptFingerprint: string;
  /** The program, as found on the submitter's PATH. */
  command: string;
  cwd: string;
  /** The API server that takes the place of `command`. It has its own directory, tools and turn limit. */
  endpoint?: string;
  hermesHome: string;
  profile?: string;
  provider?: string;
  model?: string;
  /** Absent means Hermes' defaults. */
  toolsets?: string[];
  skills: string[];
  maxTurns: number;
  timeoutSeconds: number;
  /** Hermes will not ask about dangerous commands. */
  forwardYolo: boolean;
  /** For a step of a pipeline: the command that runs after it, and the files that it must not change. */
  check?: string;
  protect?: string[];
}

export interface Approval extends Labels {
  id: string;
  /** A whole run, one tool call, or a change to a skill. Later releases may add kinds. */
  kind: "run" | "tool" | "skill";
  status: ApprovalState;
  createdAt: string;
  expiresAt: string;
  requestedBy: string;
  /** If it is asked for by a step of a pipeline. */
  pipeline?: { runId: string; name: string; step?: string };
  /** Where it may be approved. */
  channels: Channel[];
  jobId?: string;
  decidedBy?: string;
  /** Only while it is pending: a decision erases the content. */
  preview?: Preview;
  /** While there is something to tell Telegram: whether the message is there, and why the last attempt failed. */
  telegram?: { delivered: boolean; fault?: string };
  warnings?: string[];
}

export type PendingApproval = Approval & { preview: Preview };

export const iso = (time: number): string => new Date(time).toISOString();
export const isoIfSet = (time: number | undefined): string | undefined => (time === undefined ? undefined : iso(time));

function labelsOf({ requestedMode, effectiveMode, presetName, detectedRisks }: Summary): Labels {
  return { requestedMode, effectiveMode, presetName, detectedRisks };
}

export function jobView(job: JobRecord): Job {
  return compact({
    id: job.id,
    status: job.status,
    createdAt: iso(job.createdAt),
    startedAt: isoIfSet(job.startedAt),
    finishedAt: isoIfSet(job.finishedAt),
    expiresAt: isoIfSet(job.expiresAt),
    ...labelsOf(job.summary),
    exitCode: job.exitCode,
    sessionId: job.sessionId,
    approvalId: job.approvalId,
  });
}

export function resultView(job: JobRecord, { stdout, stderr, truncated, ...facts }: Report): JobResult {
  return { ...jobView(job), output: { stdout, stderr, truncated }, ...facts };
}

export function previewOf(summary: Summary, { plan, surroundings: { env } }: Work): Preview {
  const { request, draft, context, decision, settings } = plan;
  const command = findHermes(settings.command, env) ?? settings.command;
  const { cwd, profile, provider, model, skills, maxTurns, timeoutSeconds } = settings;
  return compact({
    action: request,
    draft,
    tool: summary.tool,
    gate: summary.gate,
    skill: plan.skill,
    ...labelsOf(summary),
    contextFiles: context.map(({ kind, name, text }) => ({
      path: name,
      bytes: Buffer.byteLength(text),
      sha256: sha256(text),
      ...(kind === "text" && { text }),
    })),
    promptFingerprint: summary.promptFingerprint,
    ...{
      command,
      cwd,
      endpoint: settings.routing?.endpoint?.url,
      hermesHome: hermesHome(env),
      profile,
      provider,
      model,
      toolsets: decision.toolsets,
      skills,
      maxTurns,
      timeoutSeconds,
    },
    forwardYolo: decision.forwardYolo,
    check: settings.check?.command && describeCommand(settings.check.command),
    protect: settings.check?.protect,
  });
}

export function approvalView(approval: ApprovalRecord, work?: Work, message?: Message): Approval {
  return compact({
    id: approval.id,
    kind: approval.summary.skill ? "skill" : approval.summary.tool ? "tool" : "run",
    status: approval.status,
    createdAt: iso(approval.createdAt),
    expiresAt: iso(approval.expiresAt),
    ...labelsOf(approval.summary),
    requestedBy: approval.origin.principal,
    pipeline: approval.origin.pipeline,
    channels: approval.channels,
    jobId: approval.jobId,
    decidedBy: approval.decidedBy?.principal,
    preview: work && previewOf(approval.summary, work),
    telegram:
      message &&
      compact({ delivered: message.messageId !== null, fault: message.sendFault ?? message.pollFault ?? undefined }),
  });
}
