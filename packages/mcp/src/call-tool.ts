import { BridgeError, invalidRequest, ownTurn, type RunEvent, suggest, toBridgeError } from "@hermes-action/base";
import { DEFAULTS } from "@hermes-action/config";
import type { Client } from "@hermes-action/core/internal";
import { TOOLS } from "./catalogue.js";
import type { Form, FormAnswer } from "./support/confirmation.js";
import { failureReply } from "./support/replies.js";
import type { Reply } from "./support/tool.js";

// Some clients give up on a call that stays silent for a minute.
const HEARTBEAT_MS = 2000;
// However long a call has taken to get there, a quick job is still worth this much.
const SHORTEST_WAIT_SECONDS = 2;
// A person may take all of the wait to answer. This is enough for Hermes to start and make a few calls.
const WAIT_AFTER_FORM_SECONDS = 10;
const TOOL_NAMES = TOOLS.map(({ name }) => name);

/** What a protocol binding provides for one call. */
export interface Port {
  /** Each client reads the config afresh, so that a server needs no restart. */
  connect(role: "agent" | "approver"): Client;
  /** Aborts when the caller no longer waits, for whatever reason. */
  signal: AbortSignal;
  /** Whether the caller took the call back, as opposed to going away. */
  wasCancelled(): boolean;
  clientName?: string;
  showForm(form: Form, signal: AbortSignal): Promise<FormAnswer>;
  reportProgress(message: string): void;
}

function activityOf(event: RunEvent): string {
  if (event.type === "approval") return "Hermes waits for a person to approve a call: hermes-action approvals list";
  return event.type === "tool" ? `Hermes is using ${event.name.slice(0, 100)}` : "Hermes is working";
}

async function perform(name: string, args: unknown, port: Port, say: (activity: string) => void): Promise<Reply> {
  const startedAt = performance.now();
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool) throw invalidRequest(`There is no tool "${name}".`, suggest(name, TOOL_NAMES));
  const run = tool.accept(args);
  await ownTurn();
  const client = port.connect("agent");
  // Listing and stopping must work whatever state the config is in. The other methods report its fault.
  const { waitSeconds } = await client.call("agentSettings", {}).catch(() => ({ waitSeconds: DEFAULTS.mcp.wait }));
  let deadline = startedAt + waitSeconds * 1000;
  let lastEvent: RunEvent | undefined;
  let cancelOwn: (() => Promise<unknown>) | undefined;
  try {
    if (port.wasCancelled()) throw new BridgeError("cancelled", "The call was cancelled.", "Nothing ran.");
    return await run({
      client,
      approver: () => port.connect("approver"),
      waitSeconds,
      signal: port.signal,
      clientName: port.clientName,
      async showForm(form, pointless) {
        say("Waiting for the user to confirm");
        const answer = await port.showForm(form, AbortSignal.any([pointless, port.signal]));
        deadline = Math.max(deadline, performance.now() + Math.min(waitSeconds, WAIT_AFTER_FORM_SECONDS) * 1000);
        return port.signal.aborted ? "dismissed" : answer;
      },
      secondsLeft: () => Math.max((deadline - performance.now()) / 1000, Math.min(waitSeconds, SHORTEST_WAIT_SECONDS)),
      onEvent(event) {
        lastEvent = event;
        say(activityOf(event));
      },
      holdsCommand: () => lastEvent?.type === "approval",
      owns(id, kind = "job") {
        cancelOwn = () => client.call(kind === "job" ? "jobs.cancel" : "pipelines.cancel", { id });
        say(`${kind === "job" ? "Job" : "Run"} ${id} is accepted`);
      },
    });
  } finally {
    await (cancelOwn && port.wasCancelled() ? cancelOwn() : Promise.resolve()).finally(() => client.close());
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
