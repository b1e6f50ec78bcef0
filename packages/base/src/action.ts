import * as v from "valibot";

/** proposed > approved > started > done, failed or unknown. The last four end an action that never started. */
export const ACTION_STATES = [
  "proposed",
  "approved",
  "started",
  "done",
  "failed",
  "unknown",
  "rejected",
  "expired",
  "skipped",
  "blocked",
] as const;
export type ActionState = (typeof ACTION_STATES)[number];

/** Why an action ended as it did, where its state alone does not say. */
const EXPLANATIONS = {
  denied: "a gate never allows it",
  needs_task: "it is allowed only inside an approved task",
  read_only_mode: "a plan or a draft makes no action",
  over_limit: "it is too large, or one too many",
  not_judged: "an error kept it from being judged or put to a person",
  not_picked: "it was left out of the yes",
  replaced: "an edit, or a request for a task, took its place",
  rejected_before: "it was rejected earlier in this session",
  withdrawn: "its job was cancelled or did not finish",
  earlier_action: "an earlier action was not done",
  no_longer_held: "it got no yes while Hermes waited for it",
  tool_missing: "Hermes does not have a tool of this approval now",
  no_result: "it was started, and no answer came back",
  no_plugin: "it was let through, and the profile has no plugin to report the result",
  paused: "everything was paused",
  asked_again: "a pause, or the end of a grant, came first, so it is asked for again",
  file_changed: "a file is no longer as the approval showed it",
};
export type ActionCode = keyof typeof EXPLANATIONS;
export const ACTION_CODES = Object.keys(EXPLANATIONS) as readonly ActionCode[];

/** When the result of an action that no job waits for is given up. No tool of Hermes' runs this long. */
export const RESULT_OVERDUE_MS = 3600_000;

/** A local file that an action sends, as it was when the action was put to a person. */
export const ActionFile = v.object({
  path: v.string(),
  /** `unchecked`: too large to hash, no ordinary file, or a path that the tool may read in another way. */
  state: v.picklist(["hashed", "missing", "unchecked", "withheld"]),
  bytes: v.optional(v.number()),
  sha256: v.optional(v.string()),
  /** An earlier action of the same approval may write it, so it is held to this state only until that one starts. */
  madeEarlier: v.optional(v.literal(true)),
});
export type ActionFile = v.InferOutput<typeof ActionFile>;

/** One tool call that changes something, and its receipt. Times are ISO 8601 in UTC. */
export const Action = v.object({
  id: v.string(),
  /** As its server names it. */
  tool: v.string(),
  server: v.optional(v.string()),
  profile: v.string(),
  /** One line for people. This, `args`, `directory`, `files` and `result` are erased after actions.retention. */
  summary: v.optional(v.string()),
  args: v.optional(v.record(v.string(), v.unknown())),
  directory: v.optional(v.string()),
  files: v.optional(v.array(ActionFile)),
  status: v.picklist(ACTION_STATES),
  code: v.optional(v.picklist(ACTION_CODES)),
  /** What the tool answered, or the reason that the approver gave for a no. */
  result: v.optional(v.string()),
  gate: v.optional(v.string()),
  /** A person, `grant:ID`, `gate:NAME`, `task:APPROVAL_ID`, or `policy` for yolo and a trusted preset. */
  allowedBy: v.optional(v.string()),
  approvalId: v.optional(v.string()),
  /** Its number in that approval, from 1. */
  position: v.optional(v.number()),
  /** The job that proposed it; for one from Hermes' own cron or chat, the job that made it. */
  jobId: v.optional(v.string()),
  proposedAt: v.string(),
  startedAt: v.optional(v.string()),
  finishedAt: v.optional(v.string()),
  /** While it waits for a decision: the latest equal action that was made or rejected within a week. */
  repeats: v.optional(v.object({ id: v.string(), status: v.picklist(ACTION_STATES), at: v.string() })),
});
export type Action = v.InferOutput<typeof Action>;

export const explainCode = (code: ActionCode): string => EXPLANATIONS[code];

/** The state in words, with its cause and, where nobody can know, what to do. */
export function describeOutcome({
  status,
  code,
  server,
  tool,
}: Pick<Action, "status" | "code" | "server" | "tool">): string {
  const check = status === "unknown" ? `. It is never repeated: check in ${server ?? tool} whether it happened` : "";
  return `${status === "proposed" ? "waits for a yes" : status}${code ? ` (${EXPLANATIONS[code]})` : ""}${check}`;
}
