import type { AgentId } from "./agents.js";
import type { Transaction } from "./transaction.js";

export interface Change {
  /** Absent for the project's .mcp.json, and for Hermes' plugin. */
  agent?: AgentId;
  kind: "skill" | "hint" | "mcp" | "plugin";
  path: string;
  action: "created" | "updated" | "unchanged" | "removed" | "refused";
  /** For a refusal, the cause and the fix. */
  detail?: string;
  /** It replaces or removes something of the user's, which only --force allows. */
  forced?: boolean;
}

export interface Step extends Change {
  apply?(transaction: Transaction): void | Promise<void>;
}

/** Thrown while planning one step, which is then reported as refused. */
export class Conflict extends Error {}

export type Outcome = Omit<Step, "agent" | "kind" | "path">;

export function step(subject: Pick<Change, "agent" | "kind" | "path">, plan: () => Outcome): Step {
  try {
    return { ...subject, ...plan() };
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    return { ...subject, action: "refused", detail: error.message };
  }
}
