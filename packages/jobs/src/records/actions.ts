import {
  ACTION_CODES,
  ACTION_STATES,
  ActionFile,
  type ActionState,
  type EndReason,
  GATE_ACTIONS,
} from "@hermes-action/base";
import * as v from "valibot";
import { Origin } from "./origin.js";

const optionalText = v.optional(v.string());

/** What stands behind a tool's name: a Hermes home and, for an MCP tool, fingerprints of its server's command and its schema. */
export const ToolDefinition = v.object({ home: v.string(), server: optionalText, schema: optionalText });
export type ToolDefinition = v.InferOutput<typeof ToolDefinition>;

/** `isPrivate`: its request may not read it, so only a person is told of its size and hash. */
export const PinnedFile = v.object({ ...ActionFile.entries, isPrivate: v.optional(v.literal(true)) });
export type PinnedFile = v.InferOutput<typeof PinnedFile>;

export const ActionRecord = v.object({
  id: v.string(),
  status: v.picklist(ACTION_STATES),
  code: v.optional(v.picklist(ACTION_CODES)),
  origin: Origin,
  profile: v.string(),
  /** As Hermes names it. `tool` is as its server does. */
  name: v.string(),
  server: optionalText,
  tool: v.string(),
  definition: v.optional(ToolDefinition),
  gate: optionalText,
  gateAction: v.optional(v.picklist(GATE_ACTIONS)),
  /** A keyed fingerprint of the profile, tool, arguments and directory. It outlives them. */
  hash: v.string(),
  /** `session`: only the Hermes that asked can make it. */
  timing: v.picklist(["standalone", "command", "session"]),
  /** JSON text, so that a 64-bit id is not rounded. These four are content, and go at `eraseAt`. */
  args: optionalText,
  directory: optionalText,
  files: v.optional(v.array(PinnedFile)),
  result: optionalText,
  eraseAt: v.optional(v.number()),
  /** The job of ours, and the session of Hermes', that it comes from. */
  jobId: optionalText,
  sessionId: optionalText,
  /** Until its turn ends and it has an approval. */
  batch: optionalText,
  approvalId: optionalText,
  position: v.optional(v.number()),
  allowedBy: optionalText,
  /** The grant that covers it, or is about to. */
  grantId: optionalText,
  /** The job that makes it after a yes, or the plugin's name for a call that Hermes makes itself. */
  commitJobId: optionalText,
  callId: optionalText,
  /** Outside a job: the Hermes that owes its result, and whether the phone is told if that never comes. */
  caller: v.optional(
    v.object({
      process: v.optional(v.object({ pid: v.number(), startedAt: optionalText, initStartedAt: optionalText })),
      telegram: v.boolean(),
    }),
  ),
  /** What a person found when they checked it. Its text is content. */
  note: v.optional(
    v.object({
      found: v.optional(v.picklist(["happened", "did_not_happen"])),
      text: optionalText,
      by: v.string(),
      at: v.number(),
    }),
  ),
  proposedAt: v.number(),
  startedAt: v.optional(v.number()),
  finishedAt: v.optional(v.number()),
});
export type ActionRecord = v.InferOutput<typeof ActionRecord>;

// Nothing leads back, so no action starts twice. A result that comes late still tells the truth about an unknown one.
const MOVES: Readonly<Partial<Record<ActionState, readonly ActionState[]>>> = {
  proposed: ["approved", "rejected", "expired", "skipped"],
  approved: ["started", "skipped", "blocked"],
  started: ["done", "failed", "unknown"],
  unknown: ["done", "failed"],
};

export const actionMayMove = (from: ActionState, to: ActionState): boolean => MOVES[from]?.includes(to) ?? false;

export const isOpenAction = ({ status }: ActionRecord): boolean => ["proposed", "approved", "started"].includes(status);

/** Whether it is lost, and the phone gets a message of its own for that. A job tells of its actions when it ends. */
export const isToldOnItsOwn = ({ status, caller, commitJobId }: ActionRecord): boolean =>
  status === "unknown" && caller?.telegram === true && !commitJobId;

const WORST_FIRST: readonly [ActionState, EndReason][] = [
  ["unknown", "action_unknown"],
  ["failed", "action_failed"],
  ["blocked", "action_blocked"],
  ["skipped", "action_skipped"],
  ["rejected", "action_rejected"],
  ["expired", "approval_expired"],
];

/** One that was edited, or is asked for again, counts through the action in its place. */
export const isSuperseded = ({ code }: ActionRecord): boolean => code === "replaced" || code === "asked_again";

/** Why a job with these actions has not succeeded. */
export function shortfallOf(actions: readonly ActionRecord[]): EndReason | undefined {
  return WORST_FIRST.find(([state]) => actions.some((action) => action.status === state && !isSuperseded(action)))?.[1];
}
