import { clipToBytes, isRecord, parseJsonObject, type RunEvent, type Usage } from "@hermes-action/base";
import { BoundedText, LineReader } from "../process/capture.js";
import { separateApology } from "./notices.js";
import {
  isSessionId,
  MAX_ANSWER_BYTES,
  MAX_DIAGNOSTIC_BYTES,
  type StdoutReader,
  type Transcript,
} from "./transcript.js";

// Room for a whole answer and its JSON escapes.
const MAX_LINE_BYTES = MAX_ANSWER_BYTES + 4 * 1024 * 1024;

type Fields = Record<string, unknown>;

const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");

/** An overlong event was cut inside a string. Closing that string keeps the fields before it. */
function parseCutEvent(line: string): Fields | undefined {
  const tail = line.slice(-16);
  const partialEscape = /\\+(u[0-9a-f]{0,4}\\?){0,2}$/i.exec(tail)?.[0] ?? "";
  let end = line.length - partialEscape.length;
  while (line[end - 1] === "\\") end--;
  // A tool's input can be nested too deeply to close; its name alone matters.
  const name = /^\{\s*"type":\s*"tool_use".*?"name":\s*"([^"]+)"/.exec(line.slice(0, 1000))?.[1];
  return name ? { type: "tool_use", name } : parseJsonObject(`${line.slice(0, end)}"}`);
}

function usageOf(tokens: unknown): Usage | undefined {
  if (!isRecord(tokens)) return undefined;
  const { input, output, total } = tokens;
  if (typeof input !== "number" || typeof output !== "number") return undefined;
  return { inputTokens: input, outputTokens: output, totalTokens: typeof total === "number" ? total : input + output };
}

export class StreamJsonReader implements StdoutReader {
  readonly #onEvent: (event: RunEvent) => void;
  readonly #lines = new LineReader(MAX_LINE_BYTES, (line, cut) => this.#readLine(line, cut));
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
      usage: usageOf(result?.tokens),
      exitCode: Number.isInteger(result?.exit_code) ? Number(result?.exit_code) : undefined,
      unfinished: !result,
      commandDenied: this.#commandDenied,
    };
  }

  #readLine(line: string, cut: boolean): void {
    const event = line.startsWith("{") ? (cut ? parseCutEvent(line) : parseJsonObject(line)) : undefined;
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
