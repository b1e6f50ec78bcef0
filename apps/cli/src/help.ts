import { cac } from "cac";
import { COMMANDS, type Command } from "./catalogue.js";

const NAME = "hermes-action";

// cac only lays out the help. Its parser turns `4.10` into 4.1 and lets a switch swallow the request.
export function printHelp(topic: Command | readonly Command[]): void {
  const cli = cac(NAME);
  const declare = ({ name, operands, summary }: Command): ReturnType<typeof cli.command> =>
    cli.command(operands ? `${name} ${operands}` : name, summary);
  const commands = "name" in topic ? [topic] : topic;
  const examples =
    "name" in topic ? topic.examples : commands.slice(0, 4).flatMap(({ examples }) => examples.slice(0, 1));

  cli.help((sections) => [
    { body: "name" in topic ? `${topic.summary}.` : `${NAME}: the governed way into Hermes Agent.` },
    ...sections
      .slice(1)
      .filter(({ title }) => !title?.startsWith("For more info"))
      .map(({ title, body }) => ({ title, body: body.replace(" (default: true)", "").replace(/ +$/gm, "") })),
    { title: "Examples", body: examples.map((example) => `  $ ${NAME} ${example}`).join("\n") },
    ...("name" in topic ? [] : [{ body: `Run \`${NAME} <command> --help\` for a command's options.` }]),
  ]);

  if ("name" in topic) {
    const command = declare(topic);
    for (const [name, { short, value, description }] of Object.entries(topic.options)) {
      command.option(`${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`, description);
    }
    command.outputHelp();
    return;
  }
  if (commands.length === COMMANDS.length) cli.option("--version", "Print the version");
  commands.forEach(declare);
  cli.outputHelp();
}
