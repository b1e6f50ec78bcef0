import { join, resolve } from "node:path";
import { type Channel, type Env, type Mode, type Risk, stateDirectory } from "@hermes-action/base";

export type Phase =
  "prepared" | "approved" | "rejected" | "expired" | "submitted" | "completed" | "cancelled" | "denied";

/** Metadata only. No field may ever hold a request, context, answer or secret. */
export interface AuditEvent {
  eventId: string;
  timestamp: string;
  phase: Phase;
  requestId: string;
  principalId: string;
  transport: string;
  requestedMode?: Mode;
  effectiveMode?: Mode;
  presetName?: string;
  detectedRisks?: Risk[];
  promptFingerprint?: string;
  exitCode?: number;
  /** A job state, or the code of a refusal. */
  outcome?: string;
  approvalId?: string;
  channel?: Channel;
}

export function auditPath(env: Env, cwd: string): string {
  return env.HERMES_ACTION_AUDIT_FILE
    ? resolve(cwd, env.HERMES_ACTION_AUDIT_FILE)
    : join(stateDirectory(env), "audit.jsonl");
}
