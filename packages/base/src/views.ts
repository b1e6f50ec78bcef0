// The public shapes of jobs, approvals and pipelines' runs, kept apart from the stored ones so that each can stay
// stable. Times are ISO 8601 in UTC. A field that does not apply yet is absent.

import * as v from "valibot";
import { Action } from "./action.js";
import { ErrorInfo } from "./errors.js";
import { CHANNELS, DELIVERY_TARGETS, MODES, RISKS } from "./modes.js";
import {
  APPROVAL_STATES,
  END_REASONS,
  JOB_STATES,
  OUTCOMES,
  RUN_STATES,
  RunEvent,
  RunFacts,
  STEP_STATES,
} from "./result.js";
import { Attachment } from "./run-spec.js";

const optionalText = v.optional(v.string());
const optionalTexts = v.optional(v.array(v.string()));

export const Labels = v.object({
  requestedMode: v.picklist(MODES),
  effectiveMode: v.picklist(MODES),
  presetName: v.string(),
  detectedRisks: v.array(v.picklist(RISKS)),
});
export type Labels = v.InferOutput<typeof Labels>;

export const Job = v.object({
  id: v.string(),
  /** The asker's word for the request, which proves nothing. It is erased after `actions.retention`. */
  title: optionalText,
  status: v.picklist(JOB_STATES),
  reason: v.optional(v.picklist(END_REASONS)),
  createdAt: v.string(),
  startedAt: optionalText,
  finishedAt: optionalText,
  /** When its output is erased. */
  expiresAt: optionalText,
  ...Labels.entries,
  exitCode: v.optional(v.number()),
  sessionId: optionalText,
  /** The approval that it left, or the one that let it run. */
  approvalId: optionalText,
  /** The rehearsal that goes on from its results. */
  nextJobId: optionalText,
  warnings: optionalTexts,
});
export type Job = v.InferOutput<typeof Job>;

export const JobResult = v.object({
  ...Job.entries,
  ...v.partial(RunFacts).entries,
  /** Of the whole request that it belongs to. */
  outcome: v.optional(v.picklist(OUTCOMES)),
  /** Both are absent until the job has finished. */
  answer: optionalText,
  output: v.optional(v.object({ stdout: v.string(), stderr: v.string(), truncated: v.boolean() })),
  /** Its actions, in order, and what has become of each. */
  receipts: v.optional(v.array(Action)),
});
export type JobResult = v.InferOutput<typeof JobResult>;

/** What a request has left in its folder. */
export const JobFiles = v.object({
  /** `name` is a relative path. */
  files: v.array(v.object({ name: v.string(), bytes: v.number(), modifiedAt: v.string() })),
  warnings: v.array(v.string()),
});
export type JobFiles = v.InferOutput<typeof JobFiles>;

/** An event of a run, or the mark that some were left out from here on. */
export const LoggedEvent = v.variant("type", [...RunEvent.options, v.object({ type: v.literal("omitted") })]);
export type LoggedEvent = v.InferOutput<typeof LoggedEvent>;

/** What a job did. It is kept as long as the job's answer. */
export const JobLog = v.object({
  job: Job,
  /** In order. Those that an earlier release noted have no time. */
  events: v.array(v.intersect([LoggedEvent, v.object({ at: optionalText })])),
  /** As `after`, it gets only later events. */
  cursor: v.number(),
  /** Nothing more will come, unless a person decides on its actions. */
  ended: v.boolean(),
  /** Once the run is over, if the events do not end with it. A long one is cut. */
  answer: optionalText,
  /** Once the run is over: what Hermes wrote to stderr. */
  diagnostics: optionalText,
  /** The answer was cut at its limit. */
  truncated: v.optional(v.literal(true)),
  error: v.optional(ErrorInfo),
  receipts: v.array(Action),
});
export type JobLog = v.InferOutput<typeof JobLog>;

/** Exactly what a yes would run. */
export const Preview = v.object({
  /** The request. */
  action: v.string(),
  /** Of a task; for calls, the actions as text. */
  draft: optionalText,
  /** For calls: what Hermes said of them. It binds nothing. */
  comment: optionalText,
  /** For calls from outside a rehearsal: the first one's tool, and its gate. */
  tool: optionalText,
  gate: optionalText,
  /** For a change to a skill, whose scores are the action and whose diff is the draft. No Hermes runs for it. */
  skill: v.optional(v.object({ name: v.string(), profile: v.string(), path: v.string() })),
  ...Labels.entries,
  /** With `text` where the caller sent text, which the approver could read nowhere else. */
  contextFiles: v.array(v.object({ path: v.string(), bytes: v.number(), sha256: v.string(), text: optionalText })),
  /** Of a task: the files that the caller attached. For calls, see each action's `files`. */
  attachments: v.optional(v.array(Attachment)),
  promptFingerprint: v.string(),
  /** The program, as found on the submitter's PATH. */
  command: v.string(),
  cwd: v.string(),
  /** The API server that takes the place of `command`. It has its own directory, tools and turn limit. */
  endpoint: optionalText,
  hermesHome: v.string(),
  profile: optionalText,
  provider: optionalText,
  model: optionalText,
  /** Absent means Hermes' defaults. */
  toolsets: optionalTexts,
  skills: v.array(v.string()),
  maxTurns: v.number(),
  timeoutSeconds: v.number(),
  /** Hermes will not ask about dangerous commands. */
  forwardYolo: v.boolean(),
  /** For a step of a pipeline: the command that runs after it, and the files that it must not change. */
  check: optionalText,
  protect: optionalTexts,
  /** Its commits are then pushed, and opened as a pull request. */
  pullRequest: v.optional(v.literal(true)),
});
export type Preview = v.InferOutput<typeof Preview>;

/** A pipeline's run, and with `step` one of its steps. */
export const PipelinePlace = v.object({ runId: v.string(), name: v.string(), step: optionalText });

export const Approval = v.object({
  id: v.string(),
  /** As a job's. It does not say what a yes would do. */
  title: optionalText,
  /** It comes from a request, from a tool call at a gate, or from skill improvement. Later releases may add kinds. */
  kind: v.picklist(["run", "tool", "skill"]),
  /** A yes covers exactly `actions`, or an open-ended task. */
  scope: v.optional(v.picklist(["calls", "task"])),
  /** Of what it covers. A yes that names another digest approves nothing. */
  digest: v.string(),
  status: v.picklist(APPROVAL_STATES),
  createdAt: v.string(),
  expiresAt: v.string(),
  ...Labels.entries,
  requestedBy: v.string(),
  /** The same for people: the user, token, Hermes profile, cron job or note. */
  askedBy: v.string(),
  /** If it is asked for by a step of a pipeline. */
  pipeline: v.optional(PipelinePlace),
  /** Where it may be approved. */
  channels: v.array(v.picklist(CHANNELS)),
  jobId: optionalText,
  decidedBy: optionalText,
  /** The approval that an edit put in its place. */
  replacedBy: optionalText,
  /** The earlier approval that this one asks for again. */
  askedAgainFrom: optionalText,
  /** Set on one that has expired, while it can be asked again. */
  canAskAgain: v.optional(v.literal(true)),
  actions: v.optional(v.array(Action)),
  /** Only while it is pending: a decision erases the content. */
  preview: v.optional(Preview),
  /** While there is something to tell Telegram: whether the message is there, and why the last attempt failed. */
  telegram: v.optional(v.object({ delivered: v.boolean(), fault: optionalText })),
  warnings: optionalTexts,
});
export type Approval = v.InferOutput<typeof Approval>;

export const DELIVERY_STATES = ["pending", "delivered", "not_delivered"] as const;
/** Why a message has not been delivered. */
export const DELIVERY_CODES = ["not_configured", "run_cancelled", "no_answer", "send_failed"] as const;

export const PipelineRun = v.object({
  id: v.string(),
  pipeline: v.string(),
  status: v.picklist(RUN_STATES),
  /** The transport, or what started it unasked. */
  startedFrom: v.string(),
  /** The cap on its steps' modes. */
  mode: v.optional(v.picklist(MODES)),
  createdAt: v.string(),
  /** When a step last changed. */
  updatedAt: v.string(),
  finishedAt: optionalText,
  /** When its answers are erased. */
  expiresAt: optionalText,
  steps: v.array(
    v.object({
      name: v.string(),
      status: v.picklist(STEP_STATES),
      reason: v.optional(v.picklist(END_REASONS)),
      needs: v.array(v.string()),
      mode: v.picklist(MODES),
      presetName: optionalText,
      jobId: optionalText,
      approvalId: optionalText,
      startedAt: optionalText,
      finishedAt: optionalText,
      error: v.optional(ErrorInfo),
      /** The actions of all its rounds, and what has become of each. A list leaves them out. */
      receipts: v.optional(v.array(Action)),
      warnings: optionalTexts,
    }),
  ),
  deliveries: v.array(
    v.object({
      target: v.picklist(DELIVERY_TARGETS),
      status: v.picklist(DELIVERY_STATES),
      code: v.optional(v.picklist(DELIVERY_CODES)),
      reason: optionalText,
    }),
  ),
  /** Of the steps that nothing follows, from the end of the run until it expires. A list leaves them out. */
  answers: v.optional(
    v.array(v.object({ step: v.string(), text: v.string(), truncated: v.optional(v.literal(true)) })),
  ),
  /** An earlier call with the same key started it. */
  repeated: v.optional(v.literal(true)),
  warnings: optionalTexts,
});
export type PipelineRun = v.InferOutput<typeof PipelineRun>;

/** What a pipeline's run delivers. */
export interface ResultMessage {
  /** How it ended, and what its steps did. */
  headline: string;
  /** Markdown. */
  body: string;
  facts: { pipeline: string; run: string; status: string; finished: string };
}
