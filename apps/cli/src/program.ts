import { type BridgeError, invalidRequest, suggest, VERSION } from "@hermes-action/base";
import { type CAC, cac } from "cac";
import { HELP_COMMAND, PROGRAM, VERSION_FLAGS } from "./arguments/drop-in.js";
import { parseArguments } from "./arguments/parse.js";
import type { Command } from "./catalogue/command.js";
import { COMMANDS } from "./catalogue/index.js";
import { print } from "./terminal/output.js";

/** The commands whose names are these words, or go on from them. */
function commandsUnder(words: readonly string[]): Command[] {
  return COMMANDS.filter(({ name }) => words.every((word, index) => name.split(" ")[index] === word));
}

/** cac takes one word for a command's name, so the words that make up a name, or a group's, are found here. */
function leadingName(argv: readonly string[]): string[] {
  const end = argv.findIndex((_, index) => commandsUnder(argv.slice(0, index + 1)).length === 0);
  return argv.slice(0, end === -1 ? undefined : end);
}

function unknownCommand(known: readonly string[], next: string | undefined): BridgeError {
  const choices = [...new Set(commandsUnder(known).map(({ name }) => name.split(" ", known.length + 1).join(" ")))];
  if (next === undefined) {
    const message = `"${known.join(" ")}" needs a ${known.length === 1 ? "second" : "third"} word.`;
    return invalidRequest(message, `Use one of: ${choices.join(", ")}.`);
  }
  const typed = [...known, next].join(" ");
  const hint = typed.startsWith("-")
    ? `Put the command first, as in: ${PROGRAM} status --json`
    : suggest(typed, choices);
  return invalidRequest(`Unknown command "${typed}".`, hint);
}

function optionsOf(words: readonly string[]): string[] {
  const name = leadingName(words);
  const command = COMMANDS.find((candidate) => candidate.name === name.join(" "));
  if (!command) throw unknownCommand(name, words[name.length]);
  parseArguments(command, words.slice(name.length));
  return Object.keys(command.options);
}

function declare(commands: readonly Command[]): CAC {
  const cli = cac(PROGRAM).help((sections) => [
    {
      body: cli.matchedCommand
        ? `${cli.matchedCommand.description}.`
        : `${PROGRAM}: the governed way into Hermes Agent.`,
    },
    ...sections
      .slice(1)
      .filter(({ title }) => !title?.startsWith("For more info"))
      .map(({ title, body }) => ({ title, body: body.replace(" (default: true)", "").replace(/ +$/gm, "") })),
    ...(cli.matchedCommand ? [] : [{ body: `Run \`${PROGRAM} <command> --help\` for a command's options.` }]),
  ]);
  for (const [index, entry] of commands.entries()) {
    const { name, operands = "", summary, options, examples, load } = entry;
    const command = cli.command(`${name} ${operands}`.trim(), summary).action(async (words: readonly string[]) => {
      const args = parseArguments(entry, words);
      if (!args.flag("help")) return (await load())(args, { optionsOf });
      cli.outputHelp();
      return 0;
    });
    for (const [flag, { short, value, description }] of Object.entries(options))
      command.option(`${short ? `-${short}, ` : ""}--${flag}${value ? ` ${value}` : ""}`, description);
    for (const example of examples) command.example(`  $ ${PROGRAM} ${example}`);
    if (index < 4) cli.example(`  $ ${PROGRAM} ${examples[0]}`);
  }
  return cli;
}

/** Returns the exit code. cac is given no value to read: it turns `4.10` into 4.1, and lets a switch swallow the request. */
export async function runProgram(argv: readonly string[]): Promise<number> {
  const asksForHelp = argv.length === 0 || argv[0] === HELP_COMMAND;
  const words = argv.slice(asksForHelp ? 1 : 0);
  const name = leadingName(words);
  const rest = words.slice(name.length);
  const cli = declare(commandsUnder(name));
  cli.parse(["", "", name.join(" ")], { run: false });
  const action = cli.matchedCommand?.commandAction;
  if (action) return action(asksForHelp ? ["--help"] : rest);

  if (name.length === 0) {
    cli.version(VERSION, VERSION_FLAGS).outputVersion = () => print(`${VERSION}\n`);
  }
  const flag = rest[0] ?? (asksForHelp ? "--help" : undefined);
  const known = cli.globalCommand.options.flatMap(({ rawName }) => rawName.split(", "));
  if (flag === undefined || !known.includes(flag)) throw unknownCommand(name, flag);
  cli.parse(["", "", flag]);
  return 0;
}
