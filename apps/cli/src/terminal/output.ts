import { styleText } from "node:util";
import { type ErrorInfo, terminalSafe, unicodeEscape } from "@hermes-action/base";

/** The part of a command line that chooses the form of output. */
export interface Switches {
  flag(name: "json"): boolean | undefined;
}

/** Whether stderr is a screen that can be drawn on. */
export function hasScreen(): boolean {
  return Boolean(process.stderr.isTTY) && process.env.TERM !== "dumb";
}

/** For stderr only: stdout carries results, and is never decorated. */
export function paint(colour: "red" | "yellow" | "dim", text: string): string {
  return styleText(colour, text, { stream: process.stderr });
}

export function print(text: string): void {
  process.stdout.write(terminalSafe(text));
}

/** A pipe gets the answer exactly. On a terminal, nothing in it may act as a command. */
export function printAnswer(text: string): void {
  process.stdout.write(process.stdout.isTTY ? terminalSafe(text) : text);
}

/** JSON leaves these as they are, and a terminal would obey them. */
export function terminalSafeJson(json: string): string {
  return json.replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, unicodeEscape);
}

export function printJson(value: unknown): void {
  // Apart, since joining them would copy a long answer once more.
  process.stdout.write(terminalSafeJson(JSON.stringify(value, null, 2)));
  process.stdout.write("\n");
}

/** A command's report: the value under --json, and else the text. */
export function printReport(args: Switches, value: unknown, text: string): void {
  if (args.flag("json")) printJson(value);
  else print(text);
}

export function printNotice(text: string): void {
  process.stderr.write(`${terminalSafe(text)}\n`);
}

export function printWarning(text: string): void {
  process.stderr.write(`${paint("yellow", "warning:")} ${terminalSafe(text)}\n`);
}

export function printError({ message, hint }: ErrorInfo): void {
  process.stderr.write(`${paint("red", "error:")} ${terminalSafe(message)}\n${terminalSafe(hint)}\n`);
}
