import { BridgeError, type Env, type Plan } from "@hermes-action/base";
import { HermesCli, type Runtime } from "@hermes-action/runtime";
import type { HermesApi } from "@hermes-action/runtime/hermes-api";
import { endpointKey, howToAddKey } from "../resolve/endpoints.js";
import { directEnvironment, runtimeOf, type Scope } from "../scope.js";
import type { Assignment } from "./launch.js";

async function serverOf({ settings }: Plan, callersEnv?: Env): Promise<HermesApi | undefined> {
  const endpoint = settings.routing?.endpoint;
  if (!endpoint) return undefined;
  const key = endpointKey(endpoint, callersEnv);
  if (!key) throw new BridgeError("missing_secret", `The key of ${endpoint.url} is gone.`, howToAddKey(endpoint));
  const { HermesApi } = await import("@hermes-action/runtime/hermes-api");
  return new HermesApi(endpoint, key);
}

function commandLineOf({ settings: { command } }: Plan, env: Env, stateDirectory: string): Runtime {
  return new HermesCli({ command, env, stateDirectory });
}

/** This is the only point at which the command line takes over: before the endpoint has been sent anything. */
async function assign(onCommandLine: Assignment, callersEnv?: Env): Promise<Assignment> {
  const { plan } = onCommandLine;
  const server = await serverOf(plan, callersEnv);
  if (!server) return onCommandLine;
  const unreachable = await server.unreachable();
  if (!unreachable) return { ...onCommandLine, runtime: server };
  if (plan.settings.routing?.binding) throw unreachable;
  const reason = unreachable.message;
  const routing = { reason, warnings: [`${reason} The command line is used. ${unreachable.hint}`] };
  return { ...onCommandLine, plan: { ...plan, settings: { ...plan.settings, routing } } };
}

/** For a plan that runs in its caller's own process. */
export function assignHere(scope: Scope, plan: Plan, depth: number): Promise<Assignment> {
  const env = directEnvironment(scope, depth);
  return assign({ plan, env, runtime: runtimeOf(scope, env) }, scope.env);
}

/** For a plan that was stored, perhaps by another process. */
export function assignStored(plan: Plan, env: Env, stateDirectory: string): Promise<Assignment> {
  return assign({ plan, env, runtime: commandLineOf(plan, env, stateDirectory) });
}

/** For a plan that will run later, so it does not matter yet whether its endpoint is up. */
export async function assignAhead(plan: Plan, env: Env, stateDirectory: string): Promise<Assignment> {
  return { plan, env, runtime: (await serverOf(plan)) ?? commandLineOf(plan, env, stateDirectory) };
}
