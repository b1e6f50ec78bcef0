import { auditPath, BridgeError, type Env } from "@hermes-action/base";
import { readSecrets, secretsPath } from "@hermes-action/config";
import type { JobEnvironment } from "@hermes-action/jobs";
import { basicEnvironment, hermesEnvironment, mayPass } from "@hermes-action/runtime";
import type { ConfigContext } from "../context/context.js";

/** Hermes' environment for work that another process submitted. */
export function restoreEnvironment({ env, secretsPath, secretNames, depth }: JobEnvironment): Env {
  const secrets = secretNames.length > 0 ? readSecrets(secretsPath) : {};
  const missing = secretNames.filter((name) => !Object.hasOwn(secrets, name));
  if (missing.length > 0) {
    throw new BridgeError(
      "missing_secret",
      `Queued and approved jobs would lack ${missing.join(", ")} (runtime.pass_env), because values are never stored with a job.`,
      `Add a line ${missing[0]}=... to ${secretsPath}, with mode 600.`,
    );
  }
  const wanted = Object.fromEntries(secretNames.map((name) => [name, secrets[name]]));
  return hermesEnvironment({ env, secrets: wanted, ownSecrets: [], passEnv: secretNames, depth });
}

/** Throws if the worker could not rebuild the environment. */
export function captureEnvironment({ config, env, cwd, ownSecrets }: ConfigContext, depth: number): JobEnvironment {
  const basic = basicEnvironment(env);
  const environment = {
    env: env.HERMES_ACTION_AUDIT_FILE ? { ...basic, HERMES_ACTION_AUDIT_FILE: auditPath(env, cwd) } : basic,
    secretsPath: secretsPath(config, env),
    secretNames: config.runtime.pass_env.filter((name) => mayPass(name, ownSecrets) && !Object.hasOwn(basic, name)),
    depth,
  };
  restoreEnvironment(environment);
  return environment;
}
