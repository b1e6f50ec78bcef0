import { APPROVAL_STATES, ApprovalPolicy, CHANNELS, RunOptions, RunSpec } from "@hermes-action/base";
import * as v from "valibot";
import { JobEnvironment } from "./jobs.js";
import { Actor, Origin } from "./origin.js";
import { Summary } from "./summary.js";

/** What a person is asked to allow. */
export const Subject = v.variant("kind", [
  /** A whole run. `preparation` makes a new draft if it is revised. */
  v.object({ kind: v.literal("task"), run: RunSpec, preparation: RunOptions }),
  /** One tool call that a gate holds. `followUp` makes it if the yes comes after the hold; without it, none can. */
  v.object({
    kind: v.literal("call"),
    profile: v.string(),
    tool: v.string(),
    gate: v.string(),
    arguments: v.string(),
    followUp: v.optional(RunSpec),
  }),
  /** A dangerous command, which only the Hermes that waits at `endpoint` can run. */
  v.object({
    kind: v.literal("command"),
    profile: v.string(),
    endpoint: v.string(),
    command: v.string(),
    description: v.string(),
  }),
  v.object({
    kind: v.literal("skill"),
    profile: v.string(),
    name: v.string(),
    path: v.string(),
    scores: v.string(),
    diff: v.string(),
  }),
]);
export type Subject = v.InferOutput<typeof Subject>;

/** The content of an approval. It is erased as soon as the decision no longer needs it. */
export const ApprovalContent = v.object({
  subject: Subject,
  policy: ApprovalPolicy,
  /** The asker's Hermes, directory and environment. Their config is read again there before a yes counts. */
  command: v.string(),
  cwd: v.string(),
  environment: JobEnvironment,
});
export type ApprovalContent = v.InferOutput<typeof ApprovalContent>;

/** The run that a yes would queue, unless a waiting Hermes takes the yes. */
export function runOf(subject: Subject): RunSpec | undefined {
  if (subject.kind === "task") return subject.run;
  return subject.kind === "call" ? subject.followUp : undefined;
}

export const ApprovalRecord = v.object({
  id: v.string(),
  /** Of its subject. */
  kind: v.picklist(["task", "call", "command", "skill"]),
  status: v.picklist(APPROVAL_STATES),
  origin: Origin,
  summary: Summary,
  channels: v.array(v.picklist(CHANNELS)),
  createdAt: v.number(),
  expiresAt: v.number(),
  decidedAt: v.optional(v.number()),
  decidedBy: v.optional(Actor),
  jobId: v.optional(v.string()),
  /** The queued job that prepares its successor. */
  revisionJobId: v.optional(v.string()),
  /** The lock of a process that is showing it to a person. */
  reviewLease: v.optional(v.string()),
  /** For a call or a command: which one, the lock of the process that holds it, and the job that it came from. */
  callHash: v.optional(v.string()),
  holder: v.optional(v.string()),
  parentJobId: v.optional(v.string()),
  /** When the call, the command or the change used the yes up. */
  usedAt: v.optional(v.number()),
});
export type ApprovalRecord = v.InferOutput<typeof ApprovalRecord>;
