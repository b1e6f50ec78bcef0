// Every call to the model goes through here. The library's own clients are not used: they retry below any count.
import { BridgeError, isRecord, messageOf, parseJson, sleep } from "@hermes-action/base";
import { addUp, valueAt } from "@hermes-action/runtime/home";
import * as v from "valibot";
import { quote } from "../../quote.js";
import type { Endpoint, Price } from "./model.js";

const TRIES = 3;
const PAUSE_SECONDS = { usual: 10, longest: 120 };
/** For the roles and markers that a provider puts around the messages. */
const FRAMING_TOKENS = 256;
const NOT_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
/** A gateway gave up, and the model behind it may have gone on. */
const MAY_BE_BILLED = [408, 502, 504, 524];

const count = v.pipe(v.number(), v.minValue(0));
const Usage = v.object({
  prompt_tokens: v.pipe(count, v.minValue(1)),
  completion_tokens: count,
  total_tokens: v.nullish(count, 0),
  prompt_tokens_details: v.nullish(v.object({ cached_tokens: v.nullish(count) })),
  /** In USD, from OpenRouter. */
  cost: v.fallback(v.optional(count), undefined),
});

export interface Question {
  system: string;
  user: string;
  maxTokens: number;
}

export type Ask = (question: Question) => Promise<string>;

/** The next call might cost more than is left. */
export class CapReached extends Error {}

/** `usd` is undefined where the provider did not say what it billed. */
type Reply = { usd?: number } & ({ text: string } | { fault: string; retryInSeconds?: number });

export interface MeterOptions {
  endpoint: Endpoint;
  price: Price;
  signal: AbortSignal;
  /** Stores the total that the next call could bring the run to. It throws if that call must not be made. */
  reserve(usd: number): Promise<void>;
  onSpent(usd: number): void;
}

export function costOf({ input, output }: Price, inputTokens: number, outputTokens: number): number {
  return (inputTokens * input + outputTokens * output) / 1e6;
}

function billed(usage: unknown, price: Price): number | undefined {
  const parsed = v.safeParse(Usage, usage);
  if (!parsed.success) return undefined;
  const { prompt_tokens: input, completion_tokens, total_tokens, prompt_tokens_details, cost } = parsed.output;
  const cached = Math.min(input, prompt_tokens_details?.cached_tokens ?? 0);
  // Some providers count reasoning only in the total.
  const output = Math.max(completion_tokens, total_tokens - input);
  return cost || costOf(price, input - cached, output) + (cached * (price.cached_input ?? price.input)) / 1e6;
}

export class Meter {
  spentUsd = 0;
  readonly #options: MeterOptions;

  constructor(options: MeterOptions) {
    this.#options = options;
  }

  /** Makes a call only if the most that it can cost stays within `capUsd`. No token is shorter than a byte. */
  async ask(question: Question, capUsd: number): Promise<string> {
    const { endpoint, price, signal, reserve, onSpent } = this.#options;
    const worst = costOf(
      price,
      Buffer.byteLength(question.system + question.user) + FRAMING_TOKENS,
      question.maxTokens,
    );
    for (let tries = 1; ; tries++) {
      signal.throwIfAborted();
      if (this.spentUsd + worst > capUsd) throw new CapReached();
      await reserve(addUp([this.spentUsd, worst]));
      const reply = await this.#send(question);
      this.spentUsd = addUp([this.spentUsd, reply.usd ?? worst]);
      onSpent(this.spentUsd);
      signal.throwIfAborted();
      if ("text" in reply) return reply.text;
      if (reply.retryInSeconds === undefined || tries === TRIES) {
        const message = `The model ${endpoint.name} at ${new URL(endpoint.url).host} failed: ${quote(reply.fault, [endpoint.key])}`;
        throw new BridgeError("job_failed", message, "Check its name and key, or set improvement.model.");
      }
      await sleep(Math.min(reply.retryInSeconds, PAUSE_SECONDS.longest) * 1000, signal);
    }
  }

  async #send({ system, user, maxTokens }: Question): Promise<Reply> {
    const { endpoint, price, signal } = this.#options;
    const messages = [
      { role: "system", content: system },
      { role: "user", content: user },
    ];
    const limit = endpoint.provider === "openai-api" ? "max_completion_tokens" : "max_tokens";
    try {
      const response = await fetch(`${endpoint.url}/chat/completions`, {
        method: "POST",
        headers: {
          "content-type": "application/json",
          ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }),
        },
        body: JSON.stringify({ model: endpoint.name, messages, [limit]: maxTokens }),
        // Another address has not been checked against the bans.
        redirect: "manual",
        signal,
      });
      const { ok, status, headers } = response;
      const body = parseJson(await response.text());
      if (ok) {
        const usd = billed(valueAt(body, ["usage"]), price);
        const message = valueAt(body, ["choices", 0, "message"]);
        if (!isRecord(message)) return { usd, fault: "Its answer is no chat completion." };
        return { usd, text: typeof message.content === "string" ? message.content : "" };
      }
      const stated = Number.parseFloat(headers.get("retry-after") ?? "");
      return {
        usd: MAY_BE_BILLED.includes(status) ? undefined : 0,
        fault: `HTTP ${status}. ${valueAt(body, ["error", "message"]) ?? ""}`,
        retryInSeconds: status === 429 || status >= 500 ? (stated >= 0 ? stated : PAUSE_SECONDS.usual) : undefined,
      };
    } catch (error) {
      const cause = (error instanceof Error && error.cause) || error;
      const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
      const fault = messageOf(cause) || code;
      return { usd: NOT_SENT.test(code) ? 0 : undefined, fault, retryInSeconds: PAUSE_SECONDS.usual };
    }
  }
}
