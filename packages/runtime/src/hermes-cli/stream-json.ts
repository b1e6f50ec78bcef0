import { isRecord, LONG_TEXT, type RunEvent } from "@hermes-action/base";
import { type Fields, MAX_JSON_BYTES, stringOf, usageOf } from "../json.js";
import { LongString } from "../long-string.js";
import { parseMessage } from "../message.js";
import { BoundedText, LineReader } from "../process/capture.js";
import { StreamedAnswer } from "../streamed-answer.js";
import { separateApology } from "./notices.js";
import { isSessionId, MAX_DIAGNOSTIC_BYTES, type StdoutReader, type Transcript } from "./transcript.js";

const HEAD_BYTES = 1000;

function parseLine(line: BoundedText, start: string): Fields | undefined {
  // A tool's input can be nested too deeply to close; its name alone matters.
  const name =
    line.truncated && /^\{\s*"type":\s*"tool_use".*?"name":\s*"([^"]+)"/.exec(start.slice(0, HEAD_BYTES))?.[1];
  return name ? { type: "tool_use", name } : parseMessage(line);
}

/** A shell would read 256 as success, and the store takes no number beyond 64 bits. */
function exitCodeOf(stated: unknown): number | undefined {
  if (typeof stated !== "number") return undefined;
  return Number.isInteger(stated) && stated >= 0 && stated <= 255 ? stated : 1;
}

export class StreamJsonReader implements StdoutReader {
  readonly #onEvent: (event: RunEvent) => void;
  readonly #lines = new LineReader(MAX_JSON_BYTES, (line) => this.#readLine(line));
  readonly #answer: StreamedAnswer;
  readonly #notices = new BoundedText(MAX_DIAGNOSTIC_BYTES);
  #result?: Fields;
  #resultCut = false;
  #commandDenied = false;

  constructor(onEvent: (event: RunEvent) => void) {
    this.#onEvent = onEvent;
    this.#answer = new StreamedAnswer(onEvent);
  }

  push(chunk: Buffer): void {
    this.#lines.push(chunk);
  }

  end(failed: boolean): Transcript {
    this.#lines.end();
    const result = this.#result;
    const error = stringOf(result?.error);
    const hasText = result?.text instanceof LongString || stringOf(result?.text) !== "";
    // The deltas also hold what was said between tool calls, so they serve only where the result has no text.
    const kept = hasText ? this.#answer.takeWhole(result?.text, this.#resultCut) : this.#answer.takeDeltas();
    const text = !hasText && result && !this.#resultCut && !failed ? "" : kept.text;
    const truncated = this.#resultCut || kept.truncated || (!hasText && this.#notices.truncated);
    const { answer, notices } = separateApology(text, failed);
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

  #readLine(line: BoundedText): void {
    // Parsing takes a long line's bytes away.
    const start = line.text(line.length < LONG_TEXT ? HEAD_BYTES : MAX_DIAGNOSTIC_BYTES);
    const event = start.startsWith("{") ? parseLine(line, start) : undefined;
    if (event) this.#readEvent(event, line.truncated);
    else if (!this.#notices.truncated) this.#notices.push(Buffer.from(`${line.text(MAX_DIAGNOSTIC_BYTES) || start}\n`));
  }

  #readEvent(event: Fields, cut: boolean): void {
    switch (event.type) {
      case "system":
        if (isSessionId(event.session_id)) this.#onEvent({ type: "session", sessionId: event.session_id });
        break;
      case "text":
        this.#answer.addDelta(event.text);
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
}
