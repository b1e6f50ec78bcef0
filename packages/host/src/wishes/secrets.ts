import { fitsEnvFile, profileHome, readEnvFile } from "@hermes-action/runtime/home";
import { type Address, keyOf } from "../slots/slot.js";
import type { Wishes } from "./wishes.js";

/** The secret that a profile is to have in a variable. Undefined, and listed as missing, if there is none. */
export function findSecret(wishes: Wishes, profile: string, secret: string, variable = secret): string | undefined {
  const { machine, stored, ledger, secretsFile } = wishes;
  const given = (machine.env[secret] || stored[secret])?.trim();
  if (machine.env[secret] && stored[secret] && stored[secret].trim() !== given)
    wishes.notices.add(`${secret} is taken from your environment, and differs from the one in ${secretsFile}.`);
  if (given && !fitsEnvFile(given))
    wishes.problems.push(
      `The secret ${secret} has a line break, "\${" or a final backslash, which Hermes' .env cannot hold.`,
    );
  // What an earlier apply took from a shell that is gone, or what the owner put there, stays.
  const source = ledger.claims[keyOf({ kind: "variable", profile, name: variable })]?.memo ?? variable;
  const value =
    given || (source === secret ? readEnvFile(profileHome(machine.root, profile)).get(variable)?.value : "");
  if (value) wishes.secretsUsed.add(value);
  else wishes.lack(secret, `Add it to ${secretsFile}.`);
  return value || undefined;
}

export function wishSecret(wishes: Wishes, profile: string, secret: string, variable = secret): boolean {
  const address: Address = { kind: "variable", profile, name: variable };
  const value = findSecret(wishes, profile, secret, variable);
  const rival = wishes.all.get(keyOf(address))?.memo ?? secret;
  if (rival !== secret)
    wishes.refuse(
      ["profiles", profile],
      `Both ${rival} and ${secret} would become ${variable} in "${profile}". Use one.`,
    );
  wishes.add(address, value, { memo: secret });
  return value !== undefined;
}
