// The conversation of `host setup`. All of it goes to stderr, so that stdout has only the result.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as clack from "@clack/prompts";
import { terminalSafe, visibleLine } from "@hermes-action/base";
import { type Dialogue, left, type Question } from "@hermes-action/host";
import { dropTypedAhead } from "./confirm.js";
import { printNotice, printWarning } from "./output.js";
import { startProgress } from "./progress.js";

const output = process.stderr;

function prompt(question: Question, signal: AbortSignal): Promise<string | string[] | boolean | symbol> {
  const common = { message: visibleLine(question.message), output, signal };
  switch (question.kind) {
    case "text":
      return clack.text({ ...common, initialValue: question.initial && visibleLine(question.initial) });
    case "secret":
      return clack.password(common);
    case "one":
      return clack.select({ ...common, options: question.options, initialValue: question.initial });
    case "many":
      return clack.multiselect({
        ...common,
        options: question.options,
        initialValues: question.initial,
        required: false,
      });
    case "yes":
      return clack.confirm(common);
  }
}

function during<T>(activity: string, work: Promise<T>): Promise<T> {
  return work.finally(startProgress(activity).stop);
}

export const scriptDialogue = (signal: AbortSignal): Dialogue => ({
  say: printNotice,
  warn: printWarning,
  during,
  signal,
});

/** A terminal that reports no size would get one character to a line. */
export function assumeScreenSize(): void {
  for (const stream of [output, process.stdout])
    Object.assign(stream, { columns: stream.columns || 80, rows: stream.rows || 24 });
}

export function terminalDialogue(title: string, signal: AbortSignal): Dialogue {
  assumeScreenSize();
  clack.intro(title, { output });
  return {
    async ask(question) {
      // The rest of a paste may be a secret, and a second Enter no answer.
      if (!(await dropTypedAhead(signal))) throw left();
      const answer = await prompt(question, signal);
      if (typeof answer === "symbol") throw left();
      return answer ?? "";
    },
    say: (text) => clack.log.info(terminalSafe(text), { output }),
    warn: (text) => clack.log.error(terminalSafe(text), { output }),
    during,
    signal,
  };
}

/** Gives a shell command the terminal, until it ends. */
export async function runInTerminal(command: string): Promise<void> {
  await once(spawn("/bin/sh", ["-c", command], { stdio: ["inherit", output, "inherit"] }), "exit");
}
