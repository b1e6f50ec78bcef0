import { clipToBytes, isRecord, type RunEvent } from "@hermes-action/base";
import { type Fields, MAX_JSON_BYTES, parseCutObject, parseEvent, stringOf, usageOf } from "../json.js";
import { BoundedText, LineReader } from "../process/capture.js";
import { separateApology } from "./notices.js";
import {
  isSessionId,
  MAX_ANSWER_BYTES,
  MAX_DIAGNOSTIC_BYTES,
  type StdoutReader,
  type Transcript,
} from "./transcript.js";

function parseCutEvent(line: string): Fields | undefined {
  // A tool's input can be nested too deeply to close; its name alone matters.
  const name = /^\{\s*"type":\s*"tool_use".*?"name":\s*"([^"]+)"/.exec(line.slice(0, 1000))?.[1];
  return name ? { type: "tool_use", name } : parseCutObject(line);
}

/** A shell would read 256 as success, and the store takes no number beyond 64 bits. */
function exitCodeOf(stated: unknown): number | undefined {
  if (typeof stated !== "number") return undefined;
  return Number.isInteger(stated) && stated >= 0 && stated <= 255 ? stated : 1;
}

export class StreamJsonReader implements StdoutReader {
  readonly #onEvent: (event: RunEvent) => void;
  readonly #lines = new LineReader(MAX_JSON_BYTES, (line, cut) => this.#readLine(line, cut));
  readonly #deltas = new BoundedText(MAX_ANSWER_BYTES);
  readonly #notices = new BoundedText(MAX_DIAGNOSTIC_BYTES);
  #result?: Fields;
  #resultCut = false;
  #commandDenied = false;

  constructor(onEvent: (event: RunEvent) => void) {
    this.#onEvent = onEvent;
  }

  push(chunk: Buffer): void {
    this.#lines.push(chunk);
  }

  end(failed: boolean): Transcript {
    this.#lines.end();
    const result = this.#result;
    // The deltas also hold what was said between tool calls, so they serve only where the result has no text.
    const full = stringOf(result?.text) || (result && !this.#resultCut && !failed ? "" : this.#deltas.text());
    const text = clipToBytes(full, MAX_ANSWER_BYTES);
    const truncated =
      this.#resultCut || text !== full || (!result?.text && (this.#deltas.truncated || this.#notices.truncated));
    const { answer, notices } = separateApology(text, failed);
    const error = stringOf(result?.error);
    return {
      answer: answer && !truncated && !answer.endsWith("\n") ? `${answer}\n` : answer,
      notices: this.#notices.text() + [notices, error].map((notice) => notice && `${notice}\n`).join(""),
      truncated,
      sessionId: isSessionId(result?.session_id) ? result.session_id : undefined,
      usage: isRecord(result?.tokens)
        ? usageOf(result.tokens.input, result.tokens.output, result.tokens.total)
        : undefined,
      exitCode: exitCodeOf(result?.exit_code),
      unfinished: !result,
      commandDenied: this.#commandDenied,
    };
  }

  #readLine(line: string, cut: boolean): void {
    const event = line.startsWith("{") ? (cut ? parseCutEvent(line) : parseEvent(line)) : undefined;
    if (event) this.#readEvent(event, cut);
    else if (!this.#notices.truncated) this.#notices.push(Buffer.from(`${line.slice(0, MAX_DIAGNOSTIC_BYTES)}\n`));
  }

  #readEvent(event: Fields, cut: boolean): void {
    switch (event.type) {
      case "system":
        if (isSessionId(event.session_id)) this.#onEvent({ type: "session", sessionId: event.session_id });
        break;
      case "text":
        this.#readDelta(stringOf(event.text));
        break;
      case "tool_use":
        this.#onEvent({ type: "tool", name: stringOf(event.name) });
        break;
      case "tool_result":
        this.#commandDenied ||= /(^|"error":\s*")(BLOCKED\b|Command denied)/.test(stringOf(event.output));
        this.#onEvent({ type: "tool_result", name: stringOf(event.name), failed: event.is_error === true });
        break;
      case "result":
        [this.#result, this.#resultCut] = [event, cut];
        break;
    }
  }

  #readDelta(text: string): void {
    if (this.#deltas.truncated || !text) return;
    const kept = clipToBytes(text, MAX_ANSWER_BYTES - this.#deltas.length);
    this.#deltas.push(Buffer.from(text));
    this.#onEvent({ type: "text", text: kept });
  }
}
