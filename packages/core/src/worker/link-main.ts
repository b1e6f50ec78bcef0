// The program that our Hermes plugin talks to: one JSON request a line on stdin, one answer a line on stdout.
import { createInterface } from "node:readline";
import { RUN_SECRET } from "@hermes-action/base";
import { createLink } from "../link.js";
import { prepareToJudge } from "../prepare-to-judge.js";

async function main(): Promise<void> {
  // In a run of ours it is started while Hermes still loads.
  if (process.env[RUN_SECRET]) void prepareToJudge(process.env);
  const answer = createLink(process.env);
  for await (const line of createInterface({ input: process.stdin }))
    process.stdout.write(`${JSON.stringify(await answer(line))}\n`);
}

void main();
