import { isRecord, suggest } from "@hermes-action/base";
import type { Config, KeyPath } from "@hermes-action/config";
import { valueAt } from "@hermes-action/runtime/home";
import { leaves } from "./unfinished.js";

export type Fault = [path: KeyPath, text: string];

// Hermes has these without our help.
const AMBIENT = /^(HOME|USER|PATH|TMPDIR|LANG|HERMES_HOME)$/;
const HOLDS_SECRET = /(authorization|token|key|secret|password|_pat)$/i;
const SECRET_INSIDE = /^\w+:\/\/[^/]*:[^/$]+@|(token|key|secret|password)=[^$/~]|\bBearer +[^$\s]/i;
const KNOWN_SECRET = /(^|[^a-z\d])([sr]k[-_]|gh[opsu]_|github_pat_|xox[a-z]-|ntn_|glpat-|AIza)[\w-]{12,}/;
const TOOL_KEYS = ["include", "exclude", "resources", "prompts"];

export function readOnlyToolsets({ policy, presets }: Config): string[] {
  return [policy, ...Object.values(presets)].flatMap(({ read_only_toolsets = [] }) => read_only_toolsets);
}

/** Whether an entry starts the same server as another, and limits none of its tools. */
export function isOpenTwin(server: unknown, others: readonly unknown[]): boolean {
  const target = (entry: unknown): string =>
    JSON.stringify(["command", "args", "url"].map((key) => valueAt(entry, [key])));
  return (
    valueAt(server, ["tools", "include"]) === undefined && others.some((other) => target(other) === target(server))
  );
}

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
    const flag = path[0] === "args" ? /^-.*/.exec(String(valueAt(server, ["args", Number(path[1]) - 1]))) : undefined;
    const isNamed = HOLDS_SECRET.test(flag?.[0] ?? String(path.at(-1))) && !/\$\{\w+\}|^[/~-]/.test(String(leaf));
    if (leaf && (isNamed || [SECRET_INSIDE, KNOWN_SECRET].some((pattern) => pattern.test(String(leaf)))))
      return [[path, `seems to hold a secret. Write "\${NAME}" here, and put the value into the secrets file`]];
    const isWord = ["args", "env", "headers"].includes(String(path[0]));
    return isWord && typeof leaf !== "string" ? [[path, "must be text; put it in quotes"]] : [];
  });
  if (server.args !== undefined && !Array.isArray(server.args)) faults.push([["args"], "must be a list"]);
  if (server.tools !== undefined && !isRecord(server.tools))
    faults.push([["tools"], "must be a map, such as {include: [search]}"]);
  for (const key of Object.keys(isRecord(server.tools) ? server.tools : {}))
    if (!TOOL_KEYS.includes(key))
      faults.push([["tools", key], `is unknown, so Hermes would offer every tool. ${suggest(key, TOOL_KEYS)}`]);
  const include = valueAt(server, ["tools", "include"]);
  if (include !== undefined && !(Array.isArray(include) && include.length > 0))
    faults.push([["tools", "include"], "must list at least one tool: to Hermes, an empty list means all of them"]);
  return faults;
}
