import type { Env } from "@hermes-action/base";
import { readSecrets, secretsPath } from "@hermes-action/config";
import { hermesRoot } from "@hermes-action/runtime/home";
import { readHostState } from "./change/host-state.js";
import type { HostFiles } from "./manifest/load.js";
import { effectiveProfile } from "./manifest/schema.js";

/** The secrets without which `apply` will not create a profile. None once it has, since they may have come from a shell. */
export function awaitedSecrets({ manifest, config }: HostFiles, env: Env, name: string): string[] {
  const { telegram, api_server: api, secrets = [] } = effectiveProfile(manifest, name);
  const stored = readSecrets(secretsPath(config, env));
  const lacking = [telegram?.token_env ?? [], api?.key_env ?? [], secrets]
    .flat()
    .filter((secret) => !(env[secret] || stored[secret])?.trim());
  const claims = Object.values(readHostState(hermesRoot(env)).claims);
  return claims.some(({ address }) => address.profile === name) ? [] : lacking;
}
