import { cac } from "cac";
import { PROGRAM, VERSION_FLAGS } from "./arguments/drop-in.js";
import { commandsUnder, nextWords } from "./arguments/names.js";
import type { Command } from "./catalogue/command.js";
import { COMMANDS } from "./catalogue/index.js";
import { TASKS } from "./catalogue/tasks.js";
import { print } from "./terminal/output.js";

const TITLE = `${PROGRAM}: the governed way into Hermes Agent.`;
const MORE = `Run \`${PROGRAM} <command> --help\` for a command's options.`;
const NAME_COLUMNS = 15;

/** A family of commands takes one line. */
function linesFor(word: string): string[] {
  const family = commandsUnder(COMMANDS, [word]);
  const line = (name: string, text: string): string => `  ${name.padEnd(NAME_COLUMNS)}  ${text}`;
  if (family.length > 1 && family.every(({ name }) => name !== word))
    return [line(`${word} ...`, nextWords(family, [word]).join(", "))];
  return family.map(({ name, summary }) => line(name, summary));
}

function printOverview(): void {
  const sections = [
    TITLE,
    `Usage:\n  $ ${PROGRAM} <command> [options]\n  $ ${PROGRAM} ${COMMANDS[0]?.examples[0]}`,
    ...Object.entries(TASKS).map(([task, words]) => [`${task}:`, ...words.flatMap(linesFor)].join("\n")),
    `${MORE} ${VERSION_FLAGS.at(-1)} prints the version.`,
  ];
  print(`${sections.join("\n\n")}\n`);
}

/** Of one command, or of the family that starts with these words. */
function printCommandHelp(name: string, commands: readonly Command[]): void {
  const cli = cac(PROGRAM).help((sections) => [
    { body: cli.matchedCommand ? `${cli.matchedCommand.description}.` : TITLE },
    ...sections
      .slice(1)
      .filter(({ title }) => !title?.startsWith("For more info"))
      .map(({ title, body }) => ({ title, body: body.replace(" (default: true)", "").replace(/ +$/gm, "") })),
    ...(cli.matchedCommand ? [] : [{ body: MORE }]),
  ]);
  for (const [index, { name, operands = "", summary, options, examples }] of commands.entries()) {
    const command = cli.command(`${name} ${operands}`.trim(), summary);
    for (const [flag, { short, value, description }] of Object.entries(options))
      command.option(`${short ? `-${short}, ` : ""}--${flag}${value ? ` ${value}` : ""}`, description);
    for (const example of examples) command.example(`  $ ${PROGRAM} ${example}`);
    if (index < 4) cli.example(`  $ ${PROGRAM} ${examples[0]}`);
  }
  cli.parse(["", "", name], { run: false });
  cli.outputHelp();
}

export function printHelp(name: readonly string[]): void {
  if (name.length === 0) printOverview();
  else printCommandHelp(name.join(" "), commandsUnder(COMMANDS, name));
}
