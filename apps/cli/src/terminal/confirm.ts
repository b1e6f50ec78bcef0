import { createInterface } from "node:readline";

export function hasPerson(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Only the typed word counts. The end of input and Ctrl-C are a no. */
export function askForYes(question: string, signal?: AbortSignal): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`${question} Type "yes": `);
  return new Promise((resolve) => {
    lines.once("line", (line) => {
      resolve(line.normalize("NFKC").trim().toLowerCase() === "yes");
      lines.close();
    });
    lines.once("close", () => resolve(false));
  });
}
