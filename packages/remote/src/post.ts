// One method over HTTP, repeated after a lost connection wherever that cannot do anything twice.
import {
  BridgeError,
  backoffMs,
  ERROR_CODES,
  foreignAddress,
  InvalidInput,
  isRecord,
  parseJson,
  sleep,
  systemCode,
} from "@hermes-action/base";
import * as v from "valibot";
import { apiRoot, type RemoteHost, RUN_HEADER } from "./host.js";

// Long enough for the host's service to restart.
const PATIENCE_MS = 60_000;
// After Ctrl-C. Long enough to learn the id of a job that is then to be stopped.
const GRACE_MS = 5000;
const REPEATABLE =
  /(^|\.)(get|list|wait|result|describe|trace|find|cancel|ofJob|arguments|preview|dryRun|configured|review|attend|show|verify|revoke|logs|files|pause|controls|today|presets|status|capabilities|recover)$/;
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|TLS|SSL/;

const Refusal = v.object({
  error: v.object({
    // A newer host may have codes that this release lacks.
    code: v.fallback(v.picklist(ERROR_CODES), "internal"),
    message: v.string(),
    hint: v.string(),
    problems: v.optional(v.array(v.object({ field: v.string(), rule: v.string() }))),
  }),
});

/** No answer came. `isSent` is false if the host cannot have got the call. */
class Lost extends Error {
  readonly isSent: boolean;

  constructor(why: string, isSent: boolean) {
    super(why);
    this.isSent = isSent;
  }
}

export interface PostOptions {
  signal?: AbortSignal;
  /** Called before each repeat. Returns the input for it. */
  onRepeat?(): object;
  /** Once it aborts, the answer gets a moment more, and the call is not repeated. */
  hurry?: AbortSignal;
  /** Until this `performance.now()`, the host is meant to hold its answer back. */
  heldUntil?: number;
}

/** Runs `work` with a signal that aborts a moment after `hurry`. */
async function withGrace<T>(hurry: AbortSignal | undefined, work: (late: AbortSignal) => Promise<T>): Promise<T> {
  const late = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const start = (): void => {
    timer = setTimeout(() => late.abort(), GRACE_MS);
  };
  if (hurry?.aborted) start();
  else hurry?.addEventListener("abort", start);
  try {
    return await work(late.signal);
  } finally {
    clearTimeout(timer);
    hurry?.removeEventListener("abort", start);
  }
}

export class Connection {
  readonly #root: string;
  readonly #token?: string;
  readonly #marker?: string;
  #hasConnected = false;

  /** `marker` is the value of `RUN_HEADER`, for a call from inside Hermes. */
  constructor(host: RemoteHost, marker?: string) {
    this.#marker = marker?.replace(/[^\w-]/g, "_");
    this.#root = apiRoot(host);
    this.#token = host.token;
  }

  async post(
    name: string,
    input: object,
    { signal, onRepeat, hurry, heldUntil = 0 }: PostOptions = {},
  ): Promise<unknown> {
    const key = "idempotencyKey" in input ? input.idempotencyKey : undefined;
    let [lostAt, mayHaveArrived] = [0, false];
    for (let failures = 0; ; failures++) {
      const sentAt = performance.now();
      try {
        const body = failures > 0 ? (onRepeat?.() ?? input) : input;
        return await withGrace(hurry, (late) => this.#send(name, body, late, signal));
      } catch (error) {
        if (!(error instanceof Lost)) throw error;
        // A long wait that was cut has not been an outage all that time.
        const wasHeld = Math.min(performance.now(), heldUntil) - sentAt > PATIENCE_MS;
        if (failures === 0 || wasHeld) [lostAt, failures] = [performance.now(), 0];
        mayHaveArrived ||= error.isSent;
        this.#hasConnected ||= error.isSent;
        const isSafe = !mayHaveArrived || key !== undefined || REPEATABLE.test(name);
        if (isSafe && this.#hasConnected && performance.now() - lostAt < PATIENCE_MS && !hurry?.aborted) {
          await sleep(backoffMs(failures, 100, 3000), signal);
          continue;
        }
        throw this.#unreachable(error, mayHaveArrived && !REPEATABLE.test(name), key);
      }
    }
  }

  #unreachable({ message }: Lost, isInDoubt: boolean, key: unknown): BridgeError {
    const doubt = key
      ? `The host may have taken the request. To find out without making a second one, repeat it with the idempotency key ${key}.`
      : "The host may have done it. Look before you try again.";
    const hint = isInDoubt
      ? doubt
      : "Check the URL and the network, and that `hermes-action serve` runs there. Work that it has accepted goes on.";
    return new BridgeError("host_unreachable", `${new URL(this.#root).origin} does not answer (${message}).`, hint);
  }

  async #send(name: string, input: object, late: AbortSignal, signal?: AbortSignal): Promise<unknown> {
    const ended = signal ? AbortSignal.any([signal, late]) : late;
    const body = JSON.stringify(input);
    const headers = {
      "Content-Type": "application/json",
      ...(this.#token && { Authorization: `Bearer ${this.#token}` }),
      ...(this.#marker && { [RUN_HEADER]: this.#marker }),
    };
    let [status, text] = [0, ""];
    try {
      const foreign = await foreignAddress(this.#root);
      if (foreign) throw new Lost(`its name leads to ${foreign}, off the tailnet, so the token was not sent`, false);
      // A redirect could lead the token elsewhere.
      const response = await fetch(this.#root + name, {
        method: "POST",
        headers,
        body,
        signal: ended,
        redirect: "manual",
      });
      status = response.status;
      text = await response.text();
    } catch (error) {
      if (signal?.aborted) throw new BridgeError("cancelled", "The call was cancelled.", "");
      if (late.aborted) throw new Lost("no longer waited for", true);
      if (error instanceof Lost) throw error;
      const code = systemCode(isRecord(error) ? (error.cause ?? error) : undefined) ?? "no connection";
      throw new Lost(code, !NEVER_CONNECTED.test(code));
    }
    // From a proxy whose server is away, or from a server that is shutting down.
    if (status >= 502 && status <= 504 && !/"code":\s*"(?!host_unreachable)/.test(text))
      throw new Lost(`status ${status}`, true);
    this.#hasConnected = true;
    const answer = parseJson(text);
    if (status === 200 && answer !== undefined) return answer;
    if (!v.is(Refusal, answer)) {
      const hint = "Check the URL. The host needs a release whose `serve` has the API.";
      throw new BridgeError("host_unreachable", `${this.#root} is not hermes-action's API (status ${status}).`, hint);
    }
    const { code, message, hint, problems } = v.parse(Refusal, answer).error;
    throw problems ? new InvalidInput(problems) : new BridgeError(code, message, hint);
  }
}
