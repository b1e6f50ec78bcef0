import { backoffMs, isRecord, sleep } from "@hermes-action/base";
import type { Client } from "../api-client/client.js";
import { COMMAND_DENIED } from "../hermes-cli/diagnose.js";
import { type Fields, stringOf } from "../output/json.js";
import type { RunHooks } from "../port.js";
import { ANSWER_MS, TOO_LATE, UNSEEN } from "./questions.js";

const ATTEMPTS = 3;
const UNDELIVERED = "An answer to one of Hermes' questions may not have reached it.";
const SKIPPED = "Hermes asked a question that nobody could answer, and decided by itself.";

const keyOf = ({ prompt_id, execution_generation }: Fields): string => `${execution_generation}:${prompt_id}`;
const pendingIn = ({ pending_controls: pending }: Fields): Fields[] | undefined =>
  Array.isArray(pending) ? pending.filter(isRecord) : undefined;

/**
 * Answers questions from Hermes 0.22 on. Each has an id, and the status lists those that wait, with their commands.
 * So an answer cannot go astray, and may be sent again.
 */
export class NamedQuestions {
  readonly warnings = new Set<string>();
  readonly #client: Client;
  readonly #path: string;
  readonly #hooks: RunHooks;
  readonly #over = new AbortController();
  readonly #seen = new Set<string>();
  /** What withdraws each question that has no decision yet. */
  readonly #open = new Map<string, AbortController>();
  #answered = Promise.resolve();

  constructor(client: Client, runId: string, hooks: RunHooks) {
    this.#client = client;
    this.#path = `/v1/runs/${runId}`;
    this.#hooks = hooks;
  }

  readEvent(event: Fields, cut: boolean): void {
    const [kind, step] = stringOf(event.event).split(".");
    // Hermes may give up on a question without a word, and then goes on.
    for (const [key, withdrawal] of this.#open)
      if (kind === "tool" || kind === "approval")
        void this.#isPending(key).then((isPending) => isPending === false && withdrawal.abort());
    if (step === "request" && event.prompt_id !== undefined) this.#take({ ...event, kind }, cut);
  }

  readStatus(status: Fields, cut: boolean): void {
    const pending = pendingIn(status);
    if (!pending) return;
    for (const [key, withdrawal] of this.#open) if (!pending.map(keyOf).includes(key)) withdrawal.abort();
    for (const question of pending) this.#take(question, cut);
  }

  close(): Promise<void> {
    this.#over.abort();
    return this.#answered;
  }

  #take(question: Fields, cut: boolean): void {
    const key = keyOf(question);
    if (this.#seen.has(key) || !["approval", "clarify"].includes(stringOf(question.kind))) return;
    this.#seen.add(key);
    const withdrawal = new AbortController();
    this.#open.set(key, withdrawal);
    this.#answered = this.#answered.then(async () => {
      const isCommand = question.kind === "approval";
      const yes = isCommand && (await this.#decide(question, cut, withdrawal.signal).catch(() => false));
      this.#open.delete(key);
      if (!yes) this.warnings.add(isCommand ? COMMAND_DENIED : SKIPPED);
      // An empty answer lets Hermes decide by itself.
      await this.#answer(question, isCommand ? { choice: yes ? "once" : "deny" } : { answer: "" });
    });
  }

  /** Undefined if the server does not say. */
  async #isPending(key: string): Promise<boolean | undefined> {
    const reply = await this.#client.tryCall(this.#path, ANSWER_MS, this.#over.signal);
    return reply && pendingIn(reply.body)?.map(keyOf).includes(key);
  }

  async #decide(question: Fields, cut: boolean, withdrawn: AbortSignal): Promise<boolean> {
    // An approval shows a command, and has no place for the change to a file that may come with it.
    const command = cut || question.edit !== undefined ? "" : stringOf(question.command);
    if (!command) this.warnings.add(UNSEEN);
    const signal = AbortSignal.any([withdrawn, this.#over.signal, this.#hooks.signal]);
    const isWaiting = async (): Promise<boolean> =>
      (await this.#isPending(keyOf(question))) !== false && !signal.aborted;
    if (!command || !(await isWaiting())) return false;
    const description = stringOf(question.description);
    return (await this.#hooks.onCommand?.({ command, description, signal, isWaiting })) === true && !signal.aborted;
  }

  async #answer({ kind, prompt_id, execution_generation }: Fields, answer: Fields): Promise<void> {
    // Hermes refuses a body with any other field.
    const body = { request_id: prompt_id, execution_generation, ...answer };
    for (let attempt = 0; attempt < ATTEMPTS && !this.#over.signal.aborted; attempt++) {
      const reply = await this.#client.tryCall(`${this.#path}/${kind}`, ANSWER_MS, this.#over.signal, body);
      if (reply?.status === 200 || reply?.status === 409) {
        const wasSettled = reply.status === 409 || reply.body.status === "already_resolved";
        // After a first attempt, that may be what settled it.
        if (wasSettled && answer.choice === "once") this.warnings.add(attempt === 0 ? TOO_LATE : UNDELIVERED);
        return;
      }
      await sleep(backoffMs(attempt, 100, 1000), this.#over.signal);
    }
    if (!this.#over.signal.aborted) this.warnings.add(UNDELIVERED);
  }
}
