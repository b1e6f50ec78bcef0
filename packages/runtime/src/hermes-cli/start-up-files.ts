// What a Hermes reads once, as it starts. It checks the Python modules that it has loaded by itself.
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Env, findProgram, isRecord, unlessFaulty } from "@hermes-action/base";
import { hermesConfigPath, tryHermesConfig, valueAt } from "../home/config-file.js";
import { hermesRoot, limitsPath } from "../home/layout.js";
import { type Installation, sourcesOf } from "./probe.js";

/** Where an administrator can set Hermes' config and environment for all users. */
const SYSTEM_DIRECTORY = "/etc/hermes";

function entriesOf(directory: string): string[] {
  const names = unlessFaulty(() => readdirSync(directory).sort()) ?? [];
  return names.filter((name) => name !== "__pycache__").map((name) => join(directory, name));
}

/** The programs of the MCP servers, and whatever else in their entries may name a file. */
function serverFiles(home: string, cwd: string, env: Env): string[] {
  const servers = valueAt(tryHermesConfig(home), ["mcp_servers"]);
  return Object.values(isRecord(servers) ? servers : {})
    .filter(isRecord)
    .flatMap(({ command, args, env: own }) => [
      typeof command === "string" && (findProgram(command, env) ?? command),
      ...[args ?? []].flat(),
      ...Object.values(isRecord(own) ? own : {}),
    ])
    .flatMap((word) => (typeof word === "string" ? resolve(cwd, word) : []));
}

/** A directory counts as the same while it is the same directory, whatever it holds. */
function stampOf(path: string): string {
  const stats = unlessFaulty(() => statSync(path, { bigint: true }));
  const version = stats?.isFile() ? `${stats.size}:${stats.ctimeNs}` : "";
  return stats ? `${path}:${stats.dev}:${stats.ino}:${version}` : path;
}

interface Start {
  installation: Pick<Installation, "program" | "project">;
  home: string;
  cwd: string;
  env: Env;
  /** The program that our plugin talks to. */
  linkCommand: readonly string[];
}

/** Call it before Hermes starts. What it returns says whether all is still as it was. */
export function watchStartUpFiles({ installation, home, cwd, env, linkCommand }: Start): () => boolean {
  const { project } = installation;
  // Before the config is read, or a change between the two would go unseen.
  const config = stampOf(hermesConfigPath(home));
  const fixed = [
    ...[cwd, home, join(home, ".env"), join(home, ".op.env"), limitsPath(hermesRoot(env))],
    ...[...sourcesOf(installation), ...(project ? [join(project, ".env")] : [])],
    ...[...linkCommand, ...serverFiles(home, cwd, env)],
  ];
  const stamp = (): string => {
    const plugins = entriesOf(join(home, "plugins")).flatMap((plugin) => [plugin, ...entriesOf(plugin)]);
    const logins = entriesOf(join(home, "mcp-tokens"));
    return [...fixed, ...plugins, ...logins, ...entriesOf(SYSTEM_DIRECTORY)].map(stampOf).join("\n");
  };
  const before = stamp();
  return () => stampOf(hermesConfigPath(home)) === config && stamp() === before;
}
