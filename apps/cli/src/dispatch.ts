import { toBridgeError } from "@hermes-action/base";
import { parseArguments } from "./arguments/parse.js";
import { commandsUnder, findCommand, unknownCommand } from "./catalogue.js";
import { isHookCall, printDecision } from "./commands/gate-decision.js";
import { print, printError, printJson } from "./terminal/output.js";

const isHelp = (word: string | undefined): boolean => word === "--help" || word === "-h";

async function showHelp(topic: readonly string[]): Promise<number> {
  const command = findCommand(topic);
  const group = commandsUnder(topic);
  if (!command && group.length === 0) throw unknownCommand(topic);
  const { printHelp } = await import("./help.js");
  printHelp(command ?? group);
  return 0;
}

async function route(argv: readonly string[]): Promise<number> {
  const [first] = argv;
  if (first === undefined || isHelp(first)) return showHelp([]);
  if (first === "help") return showHelp(argv.slice(1));
  if (first === "--version" || first === "-V" || first === "-v") {
    print(`${(await import("@hermes-action/core/internal")).VERSION}\n`);
    return 0;
  }
  const command = findCommand(argv);
  if (!command) {
    if (isHelp(argv.at(-1))) return showHelp(argv.slice(0, -1));
    throw unknownCommand(argv);
  }
  const parsed = parseArguments(command, argv.slice(command.name.split(" ").length));
  if (parsed.flag("help")) return showHelp(command.name.split(" "));
  return (await command.load())(parsed);
}

/** Runs one command line and returns its exit code. */
export async function dispatch(argv: readonly string[]): Promise<number> {
  try {
    return await route(argv);
  } catch (thrown) {
    const error = toBridgeError(thrown);
    if (isHookCall(argv)) {
      printDecision(
        `The gate failed, so this call is blocked. Tell the user, and do not work around it. ${error.message} ${error.hint}`.trim(),
      );
      return 0;
    }
    // Read from the raw words, since the refusal may be that they could not be parsed.
    const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
    if (options.includes("--json")) printJson({ ok: false, exitCode: error.exitCode, error });
    printError(error);
    return error.exitCode;
  }
}
