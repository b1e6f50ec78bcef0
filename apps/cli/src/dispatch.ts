import { BridgeError, suggest, toBridgeError } from "@hermes-action/base";
import { parseArguments } from "./arguments/parse.js";
import { COMMANDS, type Command } from "./catalogue.js";
import { isHookCall, printDecision } from "./commands/gate-decision.js";
import { print, printError, printJson } from "./terminal/output.js";

const isHelp = (word: string | undefined): boolean => word === "--help" || word === "-h";

function findCommand(argv: readonly string[]): Command | undefined {
  return COMMANDS.find(({ name }) => name.split(" ").every((word, index) => argv[index] === word));
}

function unknownCommand([first = "", second]: readonly string[]): BridgeError {
  const names = COMMANDS.map(({ name }) => name);
  const siblings = names.filter((name) => name.startsWith(`${first} `));
  if (siblings.length > 0) {
    const hint = second ? suggest(`${first} ${second}`, siblings) : `Use one of: ${siblings.join(", ")}.`;
    return new BridgeError(
      "invalid_request",
      second ? `Unknown command "${first} ${second}".` : `"${first}" needs a second word.`,
      hint,
    );
  }
  const hint = first.startsWith("-")
    ? "Put the command first, as in: hermes-action status --json"
    : suggest(first, [...new Set(names.map((name) => name.split(" ")[0] ?? name))]);
  return new BridgeError("invalid_request", `Unknown command "${first}".`, hint);
}

async function showHelp(topic: readonly string[]): Promise<number> {
  const command = findCommand(topic);
  const group = COMMANDS.filter(({ name }) => topic.length === 0 || name.startsWith(`${topic[0]} `));
  if (!command && group.length === 0) throw unknownCommand(topic);
  const { printHelp } = await import("./help.js");
  printHelp(command ?? group);
  return 0;
}

async function route(argv: readonly string[]): Promise<number> {
  const [first, second] = argv;
  if (first === undefined || isHelp(first)) return showHelp([]);
  if (first === "help") return showHelp(argv.slice(1));
  if (first === "--version" || first === "-V" || first === "-v") {
    print(`${(await import("@hermes-action/core/internal")).VERSION}\n`);
    return 0;
  }
  const command = findCommand(argv);
  if (!command) {
    if (isHelp(second)) return showHelp([first]);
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
