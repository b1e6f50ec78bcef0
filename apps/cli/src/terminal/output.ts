import { styleText } from "node:util";
import { type ErrorInfo, LONG_TEXT, piecesOf, terminalSafe } from "@hermes-action/base";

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
export function disarmed(json: string): string {
  return json.replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function printJson(value: unknown): void {
  // A long text is written in pieces, which spares several copies of it. Until then a mark holds its place.
  const long: string[] = [];
  const mark = `${Math.random()}-${Math.random()}`;
  const setAside = (_: string, field: unknown): unknown =>
    typeof field === "string" && field.length >= LONG_TEXT && long.push(field) ? mark : field;
  for (const [index, between] of `${JSON.stringify(value, setAside, 2)}\n`.split(mark).entries()) {
    process.stdout.write(disarmed(between));
    for (const piece of piecesOf(long[index] ?? ""))
      process.stdout.write(Buffer.from(disarmed(JSON.stringify(piece).slice(1, -1))));
  }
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
