import { type BridgeError, type Endpoint, withTimeout } from "@hermes-action/base";
import { Client } from "../api-client/client.js";
import { stopRun } from "../api-client/stop.js";
import type { Launch, Outcome, RunHooks, Runtime, Task } from "../port.js";
import { guardRemoteRun } from "../process/remote-run.js";
import { type Contact, follow, LIMITS, type Limits, type Reader } from "./follow.js";
import { NamedQuestions } from "./named-questions.js";
import { Questions } from "./questions.js";
import { Subagents } from "./subagents.js";
import { assertFits, cannotReach, submit } from "./submit.js";
import { RunTranscript } from "./transcript.js";

// A stop takes two requests even with no grace period.
const STOP_MS = 2000;

const POLLED =
  "The run was followed by polling for a part of its time, so tool calls in that part were neither shown nor checked against the mode.";

const IN_BACKGROUND =
  "The server's stop does not reach a command that Hermes started in the background, so any such work may go on.";

const SUBAGENT_LEFT =
  "Hermes may have left a subagent working in the background, whose work is not in this answer. With the hermes-action plugin a run waits for it: run `hermes-action install hermes` for the server's profile, and restart its gateway.";

function lostWarning(contact: Contact, run: string, wasStopped: boolean): string {
  if (contact === "forgotten")
    return `The server no longer knows the ${run}; it was probably restarted. Commands that the run began may go on.`;
  return `${wasStopped ? "The server did not confirm the stop of" : "Contact was lost with"} the ${run}, so the work may go on.`;
}

/** Runs each task on an API server of Hermes'. Tools, directory and environment are the server's own. */
export class HermesApi implements Runtime {
  readonly name = "hermes-api";
  readonly #endpoint: Endpoint;
  readonly #key: string;
  readonly #client: Client;
  readonly #limits: Limits;

  constructor(endpoint: Endpoint, key: string, limits: Partial<Limits> = {}) {
    this.#endpoint = endpoint;
    this.#key = key;
    this.#client = new Client(endpoint.url, key);
    this.#limits = { ...LIMITS, ...limits };
  }

  /** What a run would fail with because nothing listens there. No request is made, so another way is still open. */
  async unreachable(): Promise<BridgeError | undefined> {
    const cause = await this.#client.whyUnreachable();
    return cause === undefined ? undefined : cannotReach(this.#endpoint.url, cause);
  }

  async describe({ prompt }: Task): Promise<Launch> {
    assertFits(prompt);
    const command = ["POST", `${this.#endpoint.url}/v1/runs`];
    return { command, delivery: "http", withholdsTools: false, sharedDaemon: true, warnings: [] };
  }

  async run({ prompt, settings, toolsets }: Task, hooks: RunHooks): Promise<Outcome> {
    const endpoint = this.#endpoint;
    const giveUp = new AbortController();
    let deadline: NodeJS.Timeout | undefined;
    const startGrace = (): void => {
      deadline = setTimeout(() => giveUp.abort(), settings.killGraceSeconds * 1000 + STOP_MS);
    };
    hooks.signal.addEventListener("abort", startGrace);
    const guard = guardRemoteRun(endpoint, this.#key, hooks.deadline);
    try {
      hooks.onProcess?.({ endpoint });
      const runId = await submit(this.#client, endpoint, prompt, { stop: hooks.signal, giveUp: giveUp.signal });
      if (typeof runId !== "string") return runId;
      guard.watch(runId);
      hooks.onProcess?.({ endpoint, runId });
      hooks.onEvent({ type: "started" });
      // Hermes names the session after the run.
      hooks.onEvent({ type: "session", sessionId: runId });
      return await this.#followRun(runId, hooks, giveUp.signal, !toolsets);
    } finally {
      hooks.signal.removeEventListener("abort", startGrace);
      clearTimeout(deadline);
      giveUp.abort();
      await guard.dismiss();
    }
  }

  async #followRun(runId: string, hooks: RunHooks, giveUp: AbortSignal, mayAct: boolean): Promise<Outcome> {
    const transcript = new RunTranscript(hooks.onEvent);
    const questions = [Questions, NamedQuestions].map((Kind) => new Kind(this.#client, runId, hooks));
    const subagents = new Subagents();
    // Events do not tell a command that has finished from one that was sent to the background.
    let ranCommand = false;
    const reader: Reader = {
      get ended() {
        return transcript.ended;
      },
      readEvent(event, cut) {
        ranCommand ||= event.event === "tool.completed" && event.tool === "terminal" && !hooks.signal.aborted;
        transcript.readEvent(event, cut);
        if (transcript.ended) hooks.deadline?.onEnded?.();
        subagents.readEvent(event);
        for (const kind of questions) kind.readEvent(event, cut);
      },
      readStatus(status, cut) {
        transcript.readStatus(status, cut);
        if (transcript.ended) hooks.deadline?.onEnded?.();
        for (const kind of questions) kind.readStatus(status, cut);
      },
    };
    const stop = async (signal: AbortSignal): Promise<void> => {
      const last = await stopRun(this.#client, runId, signal);
      if (last) transcript.readStatus(last.body, last.cut);
    };
    const stopWhenTold = (): void => void stop(giveUp);
    if (hooks.signal.aborted) stopWhenTold();
    hooks.signal.addEventListener("abort", stopWhenTold);
    const contact = await follow(this.#client, runId, reader, this.#limits, giveUp);
    hooks.signal.removeEventListener("abort", stopWhenTold);
    await Promise.all(questions.map((kind) => kind.close()));
    // Nobody would be watching it any more.
    if (!transcript.ended && !hooks.signal.aborted) await withTimeout(STOP_MS, stop);

    const outcome = transcript.outcome();
    const run = `run ${runId} at ${this.#endpoint.url}`;
    const mayHaveLeftWork = hooks.signal.aborted && (ranCommand || (mayAct && contact === "polled"));
    const { ended, isLost } = transcript;
    const wasStoppedThere = ended && !isLost && outcome.exitCode !== 0 && !outcome.stderr && !hooks.signal.aborted;
    const leftSubagent = ended && (await subagents.mayGoOn(this.#client));
    const warnings = [
      leftSubagent && SUBAGENT_LEFT,
      isLost &&
        `Hermes' gateway ended during the ${run}, and does not know how far it got. Commands that it began may go on. Look at its session before you repeat it.`,
      mayHaveLeftWork && IN_BACKGROUND,
      contact === "polled" && POLLED,
      !transcript.ended && lostWarning(contact, run, hooks.signal.aborted),
      wasStoppedThere && `The ${run} was stopped.`,
    ].filter((warning) => typeof warning === "string");
    return {
      ...outcome,
      sessionId: runId,
      mayStillBeRunning: !ended || isLost || mayHaveLeftWork || leftSubagent,
      incomplete: outcome.incomplete || leftSubagent,
      warnings: [...outcome.warnings, ...questions.flatMap((kind) => [...kind.warnings]), ...warnings],
    };
  }
}
