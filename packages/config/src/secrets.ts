import { join } from "node:path";
import { BridgeError, configDirectory, type Env, parseEnvFile, readTextFile, shellQuote } from "@hermes-action/base";
import type { Config } from "./defaults.js";

const MAX_FILE_BYTES = 256 * 1024;

export function secretsPath(config: Config, env: Env): string {
  return config.secrets?.env_file ?? join(configDirectory(env), "secrets.env");
}

/** The variables in a secrets file; none if there is no file. */
export function readSecrets(path: string): Env {
  const refuse = (reason: string, hint: string): BridgeError =>
    new BridgeError("invalid_config", `The secrets file ${path} cannot be used: ${reason}.`, hint);

  const file = readTextFile(path, MAX_FILE_BYTES);
  if (!file.ok && file.missing) return {};
  if (!file.ok) throw refuse(file.reason, "It must be a small UTF-8 file of NAME=value lines.");
  if (file.mode & 0o077) throw refuse("other users have access to it", `Run: chmod 600 ${shellQuote(path)}`);
  return Object.fromEntries([...parseEnvFile(file.text)].map(([name, { value }]) => [name, value]));
}

/** The variables that hold the bridge's own credentials. */
export function secretNames({ runtime, telegram, slack }: Config): string[] {
  const names = [telegram?.token_env, slack?.webhook_env, ...runtime.endpoints.map(({ key_env }) => key_env)];
  return names.filter((name) => name !== undefined);
}
