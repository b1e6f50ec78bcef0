import { statSync } from "node:fs";
import { resolve } from "node:path";
import { BridgeError, compact, exitCodeOfAbort, invalidRequest, unlessFaulty, visibleLine } from "@hermes-action/base";
import { type AddedServer, addServer, chooseServer, SERVER_CATALOGUE, type ServerToAdd } from "@hermes-action/host";
import type { Arguments, Handler } from "../arguments/parse.js";
import { printReport } from "../terminal/output.js";
import { untilSignalled } from "../terminal/signals.js";
import { formatTable } from "../terminal/table.js";
import { hostSource } from "./host-source.js";

const USAGE = "Usage: hermes-action host add NAME [-- COMMAND]";

const listOf = (args: Arguments, option: string): string[] =>
  args
    .groups(option)
    .flat()
    .flatMap((word) => word.split(/[,\s]+/))
    .filter(Boolean);

/** Hermes starts a server in whichever directory it works in. */
function withAbsolutePath(word: string, index: number): string {
  const isFile = (): boolean => unlessFaulty(() => statSync(word).isFile()) ?? false;
  return /^\.\.?(\/|$)/.test(word) || ((index > 0 || word.includes("/")) && isFile()) ? resolve(word) : word;
}

function entryOf(args: Arguments, words: readonly string[]): ServerToAdd["entry"] {
  const [url, secrets] = [args.text("url"), listOf(args, "secret")];
  // The word is not repeated, since it may be a secret's value.
  if (secrets.some((name) => !/^[A-Z_][A-Z\d_]*$/.test(name)))
    throw invalidRequest("--secret takes a secret's name, in capitals.", "Its value goes into the secrets file.");
  const variables = secrets.map((name) => [name, `\${${name}}`]);
  const [command, ...rest] = words.map(withAbsolutePath);
  if (url === undefined) {
    if (command === undefined && secrets.length > 0) throw invalidRequest("--secret needs a command or --url.", USAGE);
    const env = secrets.length > 0 ? Object.fromEntries(variables) : undefined;
    return command === undefined ? undefined : compact({ command, args: rest.length > 0 ? rest : undefined, env });
  }
  if (command !== undefined) throw invalidRequest("A server has a command or a URL, not both.", USAGE);
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw invalidRequest("--url is no web address.", "Write it as https://example.com/mcp.");
  if (secrets.length > 1) throw invalidRequest("--url takes one --secret.", "It is sent as the bearer token.");
  return compact({ url, headers: variables[0] && { Authorization: `Bearer ${variables[0][1]}` } });
}

function render({ name, profiles, files, gates, secrets, login }: AddedServer): string {
  const lines = [
    `${files.length > 0 ? "Added" : "Already there:"} ${name}, for ${profiles.join(", ")}.`,
    ...(gates.length > 0 ? [`  New gates: ${gates.join(", ")}`] : []),
    ...login.flatMap(({ text, command }, index) => [
      ...(text === login[index - 1]?.text ? [] : [`  - ${text}`]),
      ...(command ? [`      ${command}`] : []),
    ]),
    ...secrets.map(({ name, about }) => `  - The secrets file needs ${name}.${about && ` ${about}.`}`),
  ];
  return `${lines.join("\n")}\n`;
}

function listCatalogue(args: Arguments): number {
  const rows = SERVER_CATALOGUE.map(({ name, about }) => [name, about]);
  const other = "Add one with `host add NAME`, or any other with `host add NAME -- COMMAND`.\n";
  printReport(args, { ok: true, catalogue: SERVER_CATALOGUE }, `${formatTable(rows)}\n${other}`);
  return 0;
}

export const add: Handler = (args) =>
  untilSignalled(async (signal) => {
    const end = process.argv.indexOf("--");
    const command = end < 0 ? [] : process.argv.slice(end + 1);
    const names = args.words.slice(0, args.words.length - command.length);
    const [profiles, reads, entry] = [listOf(args, "profile"), listOf(args, "reads"), entryOf(args, command)];
    const hasReads = args.groups("reads").length > 0;
    if (names.length === 0 && !entry && !hasReads && profiles.length === 0) return listCatalogue(args);
    if (names.length === 0) throw invalidRequest("The server's name comes first.", USAGE);
    if (names.length > 1 && (entry || hasReads))
      throw invalidRequest(`"${visibleLine(names.join(" "))}" is more than one name.`, USAGE);

    // Every name is checked, and every question asked, before a file changes.
    const source = hostSource(args);
    const wanted = names.map((name): ServerToAdd => ({ name, profiles, entry, replace: args.flag("replace") }));
    const chosen = wanted.map((server) => ({ server, choice: chooseServer(source, server) }));
    const stated = hasReads ? reads.filter((tool) => tool !== "none") : undefined;
    try {
      for (const { server, choice } of chosen)
        server.reads =
          choice.known || args.flag("no-start")
            ? stated
            : await (await import("./host-add-reads.js")).chooseReads(server.name, choice, stated, signal);
    } catch (error) {
      if (signal.aborted && error instanceof BridgeError) return exitCodeOfAbort(signal);
      throw error;
    }
    const servers = wanted.map((server) => addServer(source, server));
    printReport(args, { ok: true, servers }, `${servers.map(render).join("")}Then run: hermes-action host apply\n`);
    return 0;
  });
