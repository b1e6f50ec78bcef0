import type { RunEvent, Usage } from "@hermes-action/base";
import { clipAnswer } from "../output/answer.js";
import { BoundedText, LineReader } from "../output/capture.js";
import { MAX_ANSWER_BYTES, MAX_DIAGNOSTIC_BYTES } from "../output/limits.js";
import { separateNotices } from "./notices.js";

/** What Hermes' stdout amounted to. */
export interface Transcript {
  answer: string;
  notices: string;
  truncated: boolean;
  sessionId?: string;
  usage?: Usage;
  /** Where Hermes reports one besides its process's. */
  exitCode?: number;
  /** The stream broke off before its result. */
  unfinished?: boolean;
  commandDenied?: boolean;
}

export interface StdoutReader {
  push(chunk: Buffer): void;
  end(failed: boolean): Transcript;
}

/** For a Hermes without stream-json. It prints its answer only at the end, so there is nothing to stream. */
export function textReader(onEvent: (event: RunEvent) => void): StdoutReader {
  const output = new BoundedText(MAX_ANSWER_BYTES + MAX_DIAGNOSTIC_BYTES);
  return {
    push: (chunk) => output.push(chunk),
    end(failed) {
      const { answer, notices } = separateNotices(output.text(), failed);
      const { text, truncated } = clipAnswer(answer, output.truncated);
      if (text) onEvent({ type: "text", text });
      return { answer: text, notices, truncated };
    },
  };
}

export function isSessionId(value: unknown): value is string {
  return typeof value === "string" && /^\w[\w.:-]{0,199}$/.test(value);
}

export interface StderrReader {
  push(chunk: Buffer): void;
  end(): string;
}

/** The session id is taken from stderr alone, and from its exact line: a model can print anything on stdout. */
export function stderrReader(daemon: boolean, onSession: (id: string) => void): StderrReader {
  const text = new BoundedText(MAX_DIAGNOSTIC_BYTES);
  const sessionLine = daemon ? /^(?:session_id|Session): (\S+)\r?$/ : /^session_id: (\S+)\r?$/;
  const lines = new LineReader(1024, (line) => {
    const id = sessionLine.exec(line)?.[1];
    if (isSessionId(id)) onSession(id);
  });
  return {
    push(chunk) {
      text.push(chunk);
      lines.push(chunk);
    },
    end() {
      lines.end();
      return text.text() + (text.truncated ? "\n[more diagnostics were dropped]\n" : "");
    },
  };
}
