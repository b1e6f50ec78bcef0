import { isRecord } from "@hermes-action/base";
import type { KeyPath } from "@hermes-action/config";
import { valueAt } from "../hermes/config-file.js";
import { leaves } from "./unfinished.js";

export type Fault = [path: KeyPath, text: string];

// Hermes has these without our help.
const AMBIENT = /^(HOME|USER|PATH|TMPDIR|LANG|HERMES_HOME)$/;
const HOLDS_SECRET = /(authorization|token|key|secret|password)$/i;
const SECRET_INSIDE = /^\w+:\/\/[^/]*:[^/$]+@|(token|key|secret|password)=[^$/~]/i;

/** The names that an MCP entry has as `${NAME}`. */
export function secretsOfServer(server: unknown): string[] {
  const names = [...leaves(server)].flatMap(([, leaf]) =>
    [...String(leaf).matchAll(/\$\{(\w+)\}/g)].map(([, name = ""]) => name),
  );
  return [...new Set(names)].filter((name) => !AMBIENT.test(name));
}

/** Paths count from the server. */
export function serverFaults(server: unknown): Fault[] {
  if (!isRecord(server) || (typeof server.command === "string") === (typeof server.url === "string"))
    return [[[], "needs either a command or a url"]];
  const faults = [...leaves(server)].flatMap(([path, leaf]): Fault[] => {
    const isNamed = HOLDS_SECRET.test(String(path.at(-1))) && !/\$\{\w+\}|^[/~]/.test(String(leaf));
    if (leaf && (isNamed || SECRET_INSIDE.test(String(leaf))))
      return [[path, `seems to hold a secret. Write "\${NAME}" here, and put the value into the secrets file`]];
    const isWord = ["args", "env", "headers"].includes(String(path[0]));
    return isWord && typeof leaf !== "string" ? [[path, "must be text; put it in quotes"]] : [];
  });
  if (server.args !== undefined && !Array.isArray(server.args)) faults.push([["args"], "must be a list"]);
  const include = valueAt(server, ["tools", "include"]);
  if (include !== undefined && !(Array.isArray(include) && include.length > 0))
    faults.push([["tools", "include"], "must list at least one tool: to Hermes, an empty list means all of them"]);
  return faults;
}
