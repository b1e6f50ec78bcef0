import { BridgeError, type RunEvent, suggest, toBridgeError } from "@hermes-action/base";
import type { AgentBridge, FormAnswer } from "@hermes-action/core/internal";
import { TOOLS } from "./catalogue.js";
import { type Form, formFor } from "./confirmation.js";
import { failureReply } from "./replies.js";
import type { Reply } from "./tool.js";

// Some clients give up on a call that stays silent for a minute.
const HEARTBEAT_MS = 2000;
// After a form that took most of the wait, a quick job is still worth this much.
const SHORTEST_WAIT_SECONDS = 2;

/** What a protocol binding provides for one call. */
export interface Port {
  openBridge(): Promise<AgentBridge>;
  /** Aborts when the caller no longer waits, for whatever reason. */
  signal: AbortSignal;
  /** Whether the caller took the call back, as opposed to going away. */
  wasCancelled(): boolean;
  showForm(form: Form, signal: AbortSignal): Promise<FormAnswer>;
  reportProgress(message: string): void;
}

function activityOf(event: RunEvent): string {
  if (event.type === "approval") return "Hermes waits for a person to approve a command: hermes-action approvals list";
  return event.type === "tool" ? `Hermes is using ${event.name.slice(0, 100)}` : "Hermes is working";
}

async function perform(name: string, args: unknown, port: Port, say: (activity: string) => void): Promise<Reply> {
  const startedAt = performance.now();
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool)
    throw new BridgeError(
      "invalid_request",
      `There is no tool "${name}".`,
      suggest(
        name,
        TOOLS.map((known) => known.name),
      ),
    );
  const run = tool.accept(args);
  const bridge = await port.openBridge();
  let lastEvent: RunEvent | undefined;
  let cancelOwn: (() => Promise<unknown>) | undefined;
  try {
    if (port.wasCancelled()) throw new BridgeError("cancelled", "The call was cancelled.", "Nothing ran.");
    return await run({
      bridge,
      signal: port.signal,
      async confirm(approval, pointless) {
        say("Waiting for the user to confirm");
        const answer = await port.showForm(formFor(approval), AbortSignal.any([pointless, port.signal]));
        return port.signal.aborted ? "dismissed" : answer;
      },
      secondsLeft: () =>
        Math.max(
          bridge.waitSeconds - (performance.now() - startedAt) / 1000,
          Math.min(bridge.waitSeconds, SHORTEST_WAIT_SECONDS),
        ),
      onEvent(event) {
        lastEvent = event;
        say(activityOf(event));
      },
      holdsCommand: () => lastEvent?.type === "approval",
      owns(id, kind = "job") {
        cancelOwn = () => (kind === "job" ? bridge.jobs : bridge.pipelines).cancel(id);
        say(`${kind === "job" ? "Job" : "Run"} ${id} is accepted`);
      },
    });
  } finally {
    await (cancelOwn && port.wasCancelled() ? cancelOwn() : Promise.resolve()).finally(bridge.close);
  }
}

/** Never throws: a failure is a reply that says what to do next. */
export async function callTool(name: string, args: unknown, port: Port): Promise<Reply> {
  let activity = "Waiting for Hermes";
  const heartbeat = setInterval(() => port.reportProgress(activity), HEARTBEAT_MS);
  const say = (text: string): void => {
    if (text !== activity) port.reportProgress(text);
    activity = text;
  };
  try {
    return await perform(name, args, port, say);
  } catch (error) {
    return failureReply(toBridgeError(error));
  } finally {
    clearInterval(heartbeat);
  }
}
