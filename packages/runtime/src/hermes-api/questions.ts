import type { Client } from "../api-client/client.js";
import { COMMAND_DENIED } from "../hermes-cli/diagnose.js";
import { type Fields, stringOf } from "../output/json.js";
import type { RunHooks } from "../port.js";

export const ANSWER_MS = 10_000;
export const UNSEEN = "Hermes asked about a command that could not be shown in full to anyone, so it was denied.";
const UNDELIVERED = "An answer about a dangerous command may not have reached Hermes, so no further one was allowed.";
export const TOO_LATE = "Hermes no longer waited for the approved command, so it was not run.";

interface Question {
  withdrawal: AbortController;
  /** The time stamp that the run's status had while Hermes asked this. */
  askedAt?: unknown;
}

// The status stays as it is after Hermes has given up on an answer, so the last event counts as well.
const isAsking = ({ status, last_event: last = "approval.request" }: Fields): boolean =>
  status === "waiting_for_approval" && last === "approval.request";

/**
 * Answers questions about dangerous commands, before Hermes 0.22. An answer names no command: it goes to the oldest that waits.
 * So each question gets one answer, in order, and a yes only while nothing else has happened in the run.
 */
export class Questions {
  readonly warnings = new Set<string>();
  readonly #client: Client;
  readonly #path: string;
  readonly #hooks: RunHooks;
  readonly #over = new AbortController();
  #open?: Question;
  #lastAskedAt: unknown;
  #answered = Promise.resolve();

  constructor(client: Client, runId: string, hooks: RunHooks) {
    this.#client = client;
    this.#path = `/v1/runs/${runId}`;
    this.#hooks = hooks;
  }

  readEvent(event: Fields, cut: boolean): void {
    if (/^(tool|approval)\./.test(stringOf(event.event))) this.#open?.withdrawal.abort();
    if (event.event === "approval.request" && event.prompt_id === undefined) this.#ask(cut ? {} : event);
  }

  /** A polled status tells that Hermes asks, but not about what. */
  readStatus(status: Fields): void {
    if (status.pending_controls !== undefined) return;
    const open = this.#open;
    // A poll that crossed with our answer still shows the question.
    const isAnswered = status.updated_at !== undefined && status.updated_at === this.#lastAskedAt;
    if (!open && isAsking(status) && !isAnswered) this.#ask({}, status.updated_at);
    else if (open?.askedAt !== undefined && open.askedAt !== status.updated_at) open.withdrawal.abort();
  }

  close(): Promise<void> {
    this.#open?.withdrawal.abort();
    this.#over.abort();
    return this.#answered;
  }

  #ask(event: Fields, askedAt?: unknown): void {
    const question: Question = { withdrawal: new AbortController(), askedAt };
    this.#open = question;
    this.#answered = this.#answered.then(async () => {
      // From about 0.21 this ties an answer to its question.
      const { request_id } = event;
      const yes = await this.#decide(event, question).catch(() => false);
      await this.#answer({ choice: yes ? "once" : "deny", request_id });
      this.#lastAskedAt = question.askedAt;
      if (this.#open === question) this.#open = undefined;
    });
  }

  async #decide(event: Fields, question: Question): Promise<boolean> {
    const command = stringOf(event.command);
    if (!command) this.warnings.add(UNSEEN);
    if (!command || this.warnings.has(UNDELIVERED)) return false;
    const signal = AbortSignal.any([question.withdrawal.signal, this.#hooks.signal]);
    const isWaiting = async (): Promise<boolean> => {
      const { body } = await this.#client.call(this.#path, signal).catch(() => ({ body: {} as Fields }));
      question.askedAt ??= body.updated_at;
      return isAsking(body) && body.updated_at === question.askedAt && !signal.aborted;
    };
    if (!(await isWaiting())) return false;
    const yes = await this.#hooks.onCommand?.({ command, description: stringOf(event.description), signal, isWaiting });
    return yes === true && !signal.aborted;
  }

  async #answer(answer: Fields): Promise<void> {
    if (answer.choice === "deny") this.warnings.add(COMMAND_DENIED);
    if (this.#over.signal.aborted) return;
    const reply = await this.#client.tryCall(`${this.#path}/approval`, ANSWER_MS, this.#over.signal, answer);
    if (reply?.status === 409 && answer.choice === "once") this.warnings.add(TOO_LATE);
    // A question that is left open would take the answer to the next one.
    if (reply?.status !== 200 && reply?.status !== 409 && !this.#over.signal.aborted) this.warnings.add(UNDELIVERED);
  }
}
