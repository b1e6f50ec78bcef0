import { type Check, checkFrom, isRecord } from "@hermes-action/base";
import { type Choice, choiceOf, profileHome, readEnvFile } from "@hermes-action/runtime/home";
import { chainOf } from "../desired/models.js";
import type { DesiredState } from "../desired/state.js";
import type { Machine } from "../machine/machine.js";

export async function isLoggedIn(
  { root, hermes }: Machine,
  profile: string,
  { provider, key }: Choice,
): Promise<boolean> {
  if (key && readEnvFile(profileHome(root, profile)).get(key.variable)?.value) return true;
  if (provider === "custom") return key === undefined;
  // It exits 0 either way.
  return /: logged in$/m.test((await hermes(profile, ["auth", "status", provider])).stdout);
}

export function loginStep({ secretsFile }: DesiredState, profile: string, { provider, key }: Choice): string {
  return key
    ? `Add ${key.secret} to ${secretsFile}, and run: hermes-action host apply`
    : `Run: hermes -p ${profile} auth add ${provider} --no-browser`;
}

/** The model that the profile's own config names, if it depends on a login. */
function ownLogin({ configValue, release }: Machine, profile: string): Choice[] {
  const model = configValue(profile, ["model"]);
  if (!isRecord(model)) return [];
  const choice = choiceOf({ provider: String(model.provider), name: String(model.default) }, release);
  return choice.needsLogin ? [choice] : [];
}

export async function checkLogins(desired: DesiredState, profile: string): Promise<Check[]> {
  const { primary = ownLogin(desired.machine, profile), fallbacks = [] } = chainOf(desired, profile);
  const chain = [primary, fallbacks].flat();
  const faults: string[] = [];
  for (const choice of chain) {
    if (!(await isLoggedIn(desired.machine, profile, choice)))
      faults.push(`${choice.name} has no key or login. ${loginStep(desired, profile, choice)}`);
  }
  return chain.length > 0 ? [checkFrom(`login:${profile}`, faults, chain.map(({ name }) => name).join(", then "))] : [];
}
