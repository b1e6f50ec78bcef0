import { BridgeError, type Env, own } from "@hermes-action/base";
import { formatPath, readSecrets, secretsPath } from "@hermes-action/config";
import { improvementFaults, type Manifest } from "@hermes-action/host";
import { banOnKey, banOnName, banOnUrl } from "@hermes-action/policy";
import { type Host, unfinishedUnder } from "../host.js";

export type Settings = NonNullable<Manifest["improvement"]>;

export function settingsOf(host: Host): Settings {
  const { improvement } = host.manifest;
  for (const [path, fault] of improvementFaults(host))
    throw new BridgeError(
      "invalid_config",
      `${host.place(path)}: "${formatPath(path)}" ${fault}.`,
      "Nothing was spent.",
    );
  if (improvement) return improvement;
  const missing = unfinishedUnder(host, "improvement") ?? `${host.path} has no "improvement".`;
  throw new BridgeError(
    "invalid_config",
    `Skill improvement is not set up. ${missing}`,
    'For the built-in optimiser, "improvement" needs only its skills. See docs/reference/improve.md.',
  );
}

/** The optimiser calls models of its own, and sends them the skill. */
export function assertNoBannedProvider({ config }: Host, { command = [], secrets, env }: Settings): void {
  const banned = config.policy.banned_providers;
  const words = command.flatMap((word) => (word.startsWith("-") ? word.split("=") : word));
  const choosesModel = (name = ""): boolean => /model|provider/i.test(name);
  const chosen = [
    ...words.filter((_, index) => words[index - 1]?.startsWith("-") && choosesModel(words[index - 1])),
    ...Object.entries(env).flatMap(([name, value]) => (choosesModel(name) ? value : [])),
  ];
  const addresses = [...words, ...Object.values(env)].filter((word) => /^https?:\/\//.test(word));
  const [entry] = [
    ...chosen.map((name) => banOnName(name, banned)),
    ...addresses.map((address) => banOnUrl(address, banned)),
    ...[...secrets, ...Object.keys(env)].map((name) => banOnKey(name, banned)),
  ].filter(Boolean);
  if (!entry) return;
  const message = `The optimiser would use a provider that the entry "${entry}" in policy.banned_providers bans.`;
  throw new BridgeError("banned_provider", message, "Change improvement.command, secrets or env.");
}

/** The values of the secrets that the optimiser is given. */
export function secretsFor({ config, env }: Host, { secrets }: Settings): Env {
  const path = secretsPath(config, env);
  const stored = secrets.length > 0 ? readSecrets(path) : {};
  const values = secrets.map((name) => [name, own(stored, name) || env[name]] as const);
  const [missing] = values.find(([, value]) => !value) ?? [];
  if (missing === undefined) return Object.fromEntries(values);
  const hint = `Add a line ${missing}=... to ${path}, with mode 600.`;
  throw new BridgeError("missing_secret", `The optimiser needs ${missing} (improvement.secrets).`, hint);
}
