import { BridgeError, suggest } from "@hermes-action/base";
import { AGENT_COMMANDS } from "./catalogue/agents.js";
import type { Command } from "./catalogue/command.js";
import { HOST_COMMANDS } from "./catalogue/host.js";
import { OPERATIONS_COMMANDS } from "./catalogue/operations.js";
import { PIPELINE_COMMANDS } from "./catalogue/pipelines.js";
import { REQUEST_COMMANDS } from "./catalogue/requests.js";
import { SET_UP_COMMANDS } from "./catalogue/set-up.js";

export type { Command, Handler } from "./catalogue/command.js";

/** In the order of the help. */
export const COMMANDS: readonly Command[] = [
  REQUEST_COMMANDS,
  PIPELINE_COMMANDS,
  AGENT_COMMANDS,
  HOST_COMMANDS,
  OPERATIONS_COMMANDS,
  SET_UP_COMMANDS,
].flat();

export function findCommand(argv: readonly string[]): Command | undefined {
  return COMMANDS.find(({ name }) => name.split(" ").every((word, index) => argv[index] === word));
}

/** The commands whose names go on from these words. */
export function commandsUnder(words: readonly string[]): Command[] {
  return COMMANDS.filter(({ name }) => name.startsWith(words.map((word) => `${word} `).join("")));
}

export function unknownCommand(argv: readonly string[]): BridgeError {
  let depth = 0;
  while (depth < argv.length && commandsUnder(argv.slice(0, depth + 1)).length > 0) depth++;
  const [known, next] = [argv.slice(0, depth), argv[depth]];
  const choices = [...new Set(commandsUnder(known).map(({ name }) => name.split(" ", depth + 1).join(" ")))];
  if (next === undefined) {
    const message = `"${known.join(" ")}" needs a ${depth === 1 ? "second" : "third"} word.`;
    return new BridgeError("invalid_request", message, `Use one of: ${choices.join(", ")}.`);
  }
  const typed = [...known, next].join(" ");
  const hint = typed.startsWith("-")
    ? "Put the command first, as in: hermes-action status --json"
    : suggest(typed, choices);
  return new BridgeError("invalid_request", `Unknown command "${typed}".`, hint);
}
