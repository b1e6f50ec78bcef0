import { fitsEnvFile, profileHome, readEnvFile } from "@hermes-action/runtime/home";
import { type Address, keyOf } from "../resources/resource.js";
import type { DesiredState } from "./state.js";

/** The secret that a profile is to have in a variable. Undefined, and listed as missing, if there is none. */
export function findSecret(
  desired: DesiredState,
  profile: string,
  secret: string,
  variable = secret,
): string | undefined {
  const { machine, stored, hostState, secretsFile } = desired;
  const given = (machine.env[secret] || stored[secret])?.trim();
  if (machine.env[secret] && stored[secret] && stored[secret].trim() !== given)
    desired.notices.add(`${secret} is taken from your environment, and differs from the one in ${secretsFile}.`);
  if (given && !fitsEnvFile(given))
    desired.problems.push(
      `The secret ${secret} has a line break, "\${" or a final backslash, which Hermes' .env cannot hold.`,
    );
  // What an earlier apply took from a shell that is gone, or what the owner put there, stays.
  const source = hostState.claims[keyOf({ kind: "variable", profile, name: variable })]?.memo ?? variable;
  const value =
    given || (source === secret ? readEnvFile(profileHome(machine.root, profile)).get(variable)?.value : "");
  if (value) desired.secretsUsed.add(value);
  else desired.addMissing(secret, `Add it to ${secretsFile}.`);
  return value || undefined;
}

export function declareSecret(desired: DesiredState, profile: string, secret: string, variable = secret): void {
  const address: Address = { kind: "variable", profile, name: variable };
  const value = findSecret(desired, profile, secret, variable);
  const other = desired.resources.get(keyOf(address))?.memo ?? secret;
  if (other !== secret)
    desired.refuse(
      ["profiles", profile],
      `Both ${other} and ${secret} would become ${variable} in "${profile}". Use one.`,
    );
  desired.add(address, value, { memo: secret });
}
