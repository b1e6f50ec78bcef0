import { existsSync, realpathSync } from "node:fs";
import { findRepositoryRoot, homeDirectory, isInside, type Mode, stateDirectory } from "@hermes-action/base";
import { secretsPath } from "@hermes-action/config";
import { type Context, describeWorkspace, readContext } from "@hermes-action/envelope";
import { hermesHome } from "@hermes-action/runtime";
import { type Agent, isAgent, type Scope } from "../scope.js";
import type { ValidRequest } from "./request.js";

/** Whoever opened the home directory, or one above it, did not open a project. */
function isProject(directory: string, { env }: Scope): boolean {
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
  return !isInside(real(directory), real(homeDirectory(env)));
}

async function readableBy(agent: Agent, scope: Scope): Promise<string[]> {
  const opened = agent.transport === "mcp-http" ? [] : [...((await agent.roots?.()) ?? []), scope.cwd];
  return [...new Set([...opened.filter((directory) => isProject(directory, scope)), ...scope.config.context.roots])];
}

/** Ours and Hermes'. A project may lie inside Hermes' home, and then that one is left out. */
function secretPathsOf({ config, cwd, env }: Scope): string[] {
  return [secretsPath(config, env), stateDirectory(env), hermesHome(env)].filter((path) => !isInside(path, cwd));
}

export async function gatherContext(scope: Scope, request: ValidRequest, mode: Mode): Promise<Context> {
  const { config, cwd, env, caller } = scope;
  const { contextFiles = [], contextText: inline, contextEncoding: encoding = config.context.encoding } = request;
  const confineTo = isAgent(caller) && contextFiles.length > 0 ? await readableBy(caller, scope) : undefined;
  const maxBytes = config.runtime.max_context_bytes;
  const context = await readContext(contextFiles, {
    cwd,
    env,
    encoding,
    maxBytes,
    confineTo,
    inline,
    secretPaths: secretPathsOf(scope),
  });

  // The server's directory means nothing to a caller on another machine.
  const isCallers =
    !isAgent(caller) || (caller.transport === "mcp-stdio" && isProject(findRepositoryRoot(cwd) ?? cwd, scope));
  const wanted = mode !== "execute" && config.context.workspace && request.workspace !== false;
  const workspace = isCallers && wanted ? await describeWorkspace(cwd, env) : undefined;
  return workspace ? { ...context, documents: [...context.documents, workspace] } : context;
}
