import { clipToBytes, isRecord, type RunEvent } from "@hermes-action/base";
import { separateApology } from "../hermes-cli/notices.js";
import { MAX_ANSWER_BYTES, MAX_DIAGNOSTIC_BYTES } from "../hermes-cli/transcript.js";
import { type Fields, stringOf, usageOf } from "../json.js";
import type { Outcome } from "../port.js";
import { StreamedAnswer } from "../streamed-answer.js";

export function isFinal(status: unknown): boolean {
  return ["completed", "failed", "cancelled", "interrupted"].includes(stringOf(status));
}

/** What a run's events, or its polled status, amount to. */
export class RunTranscript {
  readonly #onEvent: (event: RunEvent) => void;
  readonly #answer: StreamedAnswer;
  #end?: { fields: Fields; cut: boolean };

  constructor(onEvent: (event: RunEvent) => void) {
    this.#onEvent = onEvent;
    this.#answer = new StreamedAnswer(onEvent);
  }

  get ended(): boolean {
    return this.#end !== undefined;
  }

  readEvent(event: Fields, cut: boolean): void {
    const kind = stringOf(event.event);
    const name = stringOf(event.tool);
    if (kind === "message.delta") this.#answer.addDelta(event.delta);
    if (kind === "tool.started") this.#onEvent({ type: "tool", name });
    if (kind === "tool.completed") this.#onEvent({ type: "tool_result", name, failed: event.error === true });
    if (kind.startsWith("run.")) this.readStatus({ ...event, status: kind.slice("run.".length) }, cut);
  }

  readStatus(fields: Fields, cut: boolean): void {
    if (isFinal(fields.status)) this.#end ??= { fields, cut };
  }

  outcome(): Outcome & { warnings: string[] } {
    const { status, output, error, usage } = this.#end?.fields ?? {};
    const completed = status === "completed";
    const fault = stringOf(error);
    // The deltas also hold what was said between tool calls, so they serve only where there is no answer.
    const { text, truncated } = completed
      ? this.#answer.takeWhole(output, this.#end?.cut === true)
      : this.#answer.takeDeltas();
    const { answer, notices } = separateApology(text, !completed);
    const silent = completed && answer.trim() === "";
    const warnings = [
      silent && "Hermes gave no answer.",
      completed && !silent && notices !== "" && "Hermes gave up before it had finished.",
      truncated && `Hermes' output was truncated; at most ${MAX_ANSWER_BYTES / 1024 / 1024} MiB are kept.`,
    ];
    const diagnostics = [notices.trim(), fault].map((line) => line && `${line}\n`).join("");
    return {
      exitCode: completed ? 0 : 1,
      stdout: answer && !truncated && !answer.endsWith("\n") ? `${answer}\n` : answer,
      stderr: clipToBytes(diagnostics, MAX_DIAGNOSTIC_BYTES),
      usage: isRecord(usage) ? usageOf(usage.input_tokens, usage.output_tokens, usage.total_tokens) : undefined,
      outputTruncated: truncated,
      incomplete: !completed || silent || notices !== "",
      warnings: warnings.filter((warning) => typeof warning === "string"),
    };
  }
}
