// The program that our Hermes plugin talks to: one JSON request a line on stdin, one answer a line on stdout.
import { createInterface } from "node:readline";
import { createLink } from "../link.js";

async function main(): Promise<void> {
  const answer = createLink(process.env);
  for await (const line of createInterface({ input: process.stdin }))
    process.stdout.write(`${JSON.stringify(await answer(line))}\n`);
}

void main();
