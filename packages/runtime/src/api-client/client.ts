import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { connect } from "node:net";
import { foreignAddress, isRecord, messageOf, systemCode, withTimeout } from "@hermes-action/base";
import { BoundedText, LineReader } from "../output/capture.js";
import { type Fields, parseEvent, stringOf } from "../output/json.js";
import { MAX_JSON_BYTES } from "../output/limits.js";

const DATA = "data:";
const CONNECT_MS = 2000;
// Hermes sends a keepalive every 30 s, and builds its first agent without answering anyone.
const SILENCE_MS = 75_000;
// Hermes 0.14 takes any key, and a short one may be a word of the answer.
const SHORTEST_MASKED_KEY = 12;

export interface Reply {
  status: number;
  body: Fields;
  /** The body was longer than we keep. */
  cut: boolean;
  retryAfterMs?: number;
}

/** The request failed before there was a connection, so the server has certainly not seen it. */
export class Unsent extends Error {}

export const causeOf = (error: unknown): string => systemCode(error) ?? messageOf(error);

/** A run is `unknown` once its gateway has died under it. It stays so until a person discards it, and cannot be stopped. */
export function isFinal(status: unknown): boolean {
  return ["completed", "failed", "cancelled", "interrupted", "unknown"].includes(stringOf(status));
}

/** The status, with the server's own words for it. */
export function describeReply({ status, body: { error } }: Reply): string {
  const said = stringOf(isRecord(error) ? error.message : error).slice(0, 300);
  return `HTTP ${status}${said && `: ${said.replace(/\.$/, "")}`}`;
}

/** Speaks to one API server. It follows no redirect and uses no proxy, so the key goes nowhere else. */
export class Client {
  readonly url: string;
  readonly #key: string;

  constructor(url: string, key: string) {
    this.url = url;
    this.#key = key;
  }

  /** Why no connection can be made, if none can. Nothing is sent. */
  async whyUnreachable(): Promise<string | undefined> {
    const astray = await this.#whyAstray();
    if (astray) return astray;
    const { hostname, port, protocol } = new URL(this.url);
    const socket = connect(Number(port || (protocol === "https:" ? 443 : 80)), hostname.replace(/^\[|\]$/g, ""));
    socket.setTimeout(CONNECT_MS, () => socket.destroy(new Error("no answer")));
    return once(socket, "connect")
      .then(() => undefined, causeOf)
      .finally(() => socket.destroy());
  }

  /** A POST if there is a body, else a GET. */
  async call(path: string, signal: AbortSignal, body?: Fields): Promise<Reply> {
    const response = await this.#open(path, signal, body);
    const text = new BoundedText(MAX_JSON_BYTES);
    for await (const chunk of response) {
      text.push(chunk);
      if (text.truncated) break;
    }
    const retryAfter = Number(response.headers["retry-after"]);
    return {
      status: response.statusCode ?? 0,
      body: this.#parse(text.text(), text.truncated) ?? {},
      cut: text.truncated,
      retryAfterMs: retryAfter > 0 ? retryAfter * 1000 : undefined,
    };
  }

  /** The same within a time. Undefined if no reply has come. */
  tryCall(path: string, timeoutMs: number, signal?: AbortSignal, body?: Fields): Promise<Reply | undefined> {
    return withTimeout(timeoutMs, (late) => this.call(path, late, body), signal).catch(() => undefined);
  }

  /**
   * Reads a run's events until their stream ends or breaks. Returns false if the server has not handed them out, so
   * that they can be asked for again.
   */
  async readEvents(
    runId: string,
    signal: AbortSignal,
    onEvent: (event: Fields, cut: boolean) => void,
  ): Promise<boolean> {
    const response = await this.#open(`/v1/runs/${runId}/events`, signal).catch(() => undefined);
    if (response?.statusCode !== 200) {
      response?.destroy();
      return response?.statusCode === 404;
    }
    // Hermes writes each event as one line. Unlike a general parser, this keeps the start of one that is too long.
    const lines = new LineReader(MAX_JSON_BYTES, (line, cut) => {
      const event = line.startsWith(DATA) ? this.#parse(line.slice(DATA.length), cut) : undefined;
      if (event) onEvent(event, cut);
    });
    await new Promise((resolve) => {
      response.on("data", (chunk: Buffer) => lines.push(chunk));
      response.on("error", () => {}).once("close", resolve);
    });
    return true;
  }

  /** A run can read the server's key in its environment, and a proxy may echo it in an error. */
  #parse(json: string, cut: boolean): Fields | undefined {
    const key = JSON.stringify(this.#key).slice(1, -1);
    return parseEvent(key.length < SHORTEST_MASKED_KEY ? json : json.replaceAll(key, "[key]"), cut);
  }

  #whyAstray(): Promise<string | undefined> {
    return foreignAddress(this.url).then(
      (foreign) => foreign && `its name leads to ${foreign}, off the tailnet`,
      causeOf,
    );
  }

  async #open(path: string, signal: AbortSignal, body?: Fields): Promise<IncomingMessage> {
    const astray = await this.#whyAstray();
    if (astray) throw new Unsent(astray);
    const secure = this.url.startsWith("https:");
    const { request } = secure ? await import("node:https") : await import("node:http");
    const headers = { authorization: `Bearer ${this.#key}`, ...(body && { "content-type": "application/json" }) };
    return new Promise((resolve, reject) => {
      let connected = false;
      // A connection of its own: on a reused one that the server has just closed, a POST's fate would be unknown.
      const options = { method: body ? "POST" : "GET", headers, signal, agent: false, timeout: SILENCE_MS };
      const outgoing = request(this.url + path, options, resolve);
      outgoing.once("socket", (socket) =>
        socket.once(secure ? "secureConnect" : "connect", () => {
          connected = true;
        }),
      );
      outgoing.once("timeout", () => outgoing.destroy(new Error("no answer")));
      outgoing.on("error", (error) => reject(connected ? error : new Unsent(causeOf(error))));
      outgoing.end(body && JSON.stringify(body));
    });
  }
}
