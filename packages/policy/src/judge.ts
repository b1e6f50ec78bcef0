import type { GateAction } from "@hermes-action/base";

/** Where a call comes from. `open` is cron, chat, yolo and a trusted preset; `managed` is the same on a managed host. */
export type Setting = "read-only" | "rehearsal" | "task" | "open" | "managed";

/** `record`: Hermes goes on, and we make the call after a yes. `hold`: Hermes waits for the yes. */
export type Verdict = "pass" | "record" | "hold" | "block" | "needs-task";

export interface Judged {
  gate?: GateAction;
  effect: "read" | "act";
  /** Whether it stands alone, can be made late in its directory, or lives in its session. */
  timing: "standalone" | "command" | "session";
  /** Whether it is a built-in local tool of a toolset that the task names. */
  isOpened?: boolean;
}

function ask({ effect, timing }: Judged, setting: Setting): Verdict {
  if (setting === "rehearsal") return timing === "session" ? "needs-task" : "record";
  // A read is worth nothing to a model that has gone on without it.
  return timing === "standalone" && effect === "act" ? "record" : "hold";
}

export function judge(call: Judged, setting: Setting): Verdict {
  const { gate, effect } = call;
  if (gate === "deny" || (setting === "read-only" && effect === "act")) return "block";
  if (gate === "allow") return "pass";
  if (gate === "job-only") return setting === "task" ? "pass" : "needs-task";
  if (gate) return ask(call, setting);
  return effect === "read" || setting === "open" || (setting === "task" && call.isOpened) ? "pass" : ask(call, setting);
}

const STRICTEST_FIRST: readonly GateAction[] = ["deny", "approve-each", "approve", "job-only", "allow"];

/** Of the gates that several configs have for one call. Each can forbid; none can lift another's. */
export function strictest<G extends { action: GateAction }>(gates: readonly (G | undefined)[]): G | undefined {
  return STRICTEST_FIRST.flatMap((action) => gates.filter((gate) => gate?.action === action))[0];
}
