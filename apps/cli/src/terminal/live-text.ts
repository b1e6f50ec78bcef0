import { terminalSafe } from "@hermes-action/base";
import { printAnswer } from "./output.js";

/**
 * Shows streamed text as it arrives. The stream also holds what Hermes says between tool calls, so it goes to
 * stderr, and a pipe on stdout gets the exact answer at the end.
 */
export class LiveText {
  #shown = "";

  add(text: string): void {
    const fresh = this.#shown ? text : text.replace(/^\n+/, "");
    this.#shown += fresh;
    process.stderr.write(terminalSafe(fresh));
  }

  finish(answer: string): void {
    const shown = this.#shown;
    // On one screen, what has been streamed is not printed again.
    const oneScreen = shown !== "" && process.stdout.isTTY && process.stderr.isTTY;
    const rest = shown.trimEnd().endsWith(answer.trimEnd())
      ? ""
      : answer.startsWith(shown)
        ? answer.slice(shown.length)
        : undefined;
    if (shown && !shown.endsWith("\n") && !(oneScreen && rest)) process.stderr.write("\n");
    printAnswer(oneScreen ? (rest ?? answer) : answer);
  }
}
