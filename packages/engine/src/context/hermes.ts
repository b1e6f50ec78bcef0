import { type Env, stateDirectory } from "@hermes-action/base";
import { readSecrets, secretsPath } from "@hermes-action/config";
import { HermesCli, hermesEnvironment } from "@hermes-action/runtime";
import type { ConfigContext } from "./context.js";

/** Hermes' environment for a run in the caller's own process. */
export function directEnvironment({ config, env, ownSecrets }: ConfigContext, depth: number): Env {
  const secrets = readSecrets(secretsPath(config, env));
  return hermesEnvironment({ env, secrets, ownSecrets, passEnv: config.runtime.pass_env, depth });
}

export function hermesCli(context: ConfigContext, env: Env, command = context.config.runtime.command): HermesCli {
  return new HermesCli({ command, env, stateDirectory: stateDirectory(context.env) });
}
