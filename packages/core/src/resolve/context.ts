import { existsSync, realpathSync } from "node:fs";
import { homeDirectory, isInside, type Mode } from "@hermes-action/base";
import { type Context, describeWorkspace, readContext } from "@hermes-action/envelope";
import { type Agent, isAgent, type Scope } from "../scope.js";
import type { ValidRequest } from "./request.js";

/** A server that was started in the home directory or above it was not started for a project. */
function isProjectDirectory({ cwd, env }: Scope): boolean {
  const home = homeDirectory(env);
  return !isInside(realpathSync(cwd), existsSync(home) ? realpathSync(home) : home);
}

async function readableBy(agent: Agent, scope: Scope): Promise<string[]> {
  const { roots } = scope.config.context;
  if (agent.transport === "mcp-http") return roots;
  return [
    ...new Set([...((await agent.roots?.()) ?? []), ...(isProjectDirectory(scope) ? [scope.cwd] : []), ...roots]),
  ];
}

export async function gatherContext(scope: Scope, request: ValidRequest, mode: Mode): Promise<Context> {
  const { config, cwd, env, caller } = scope;
  const { contextFiles = [], contextText: inline, contextEncoding: encoding = config.context.encoding } = request;
  const confineTo = isAgent(caller) && contextFiles.length > 0 ? await readableBy(caller, scope) : undefined;
  const maxBytes = config.runtime.max_context_bytes;
  const context = await readContext(contextFiles, { cwd, env, encoding, maxBytes, confineTo, inline });

  // The server's directory means nothing to a caller on another machine.
  const isCallers = !isAgent(caller) || (caller.transport === "mcp-stdio" && isProjectDirectory(scope));
  const wanted = mode !== "execute" && config.context.workspace && request.workspace !== false;
  const workspace = isCallers && wanted ? await describeWorkspace(cwd, env, encoding) : undefined;
  return workspace ? { ...context, documents: [...context.documents, workspace] } : context;
}
