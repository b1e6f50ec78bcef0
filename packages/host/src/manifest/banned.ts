import { isRecord } from "@hermes-action/base";
import { formatPath, type KeyPath } from "@hermes-action/config";
import { banOnKey, banOnName, banOnUrl } from "@hermes-action/policy";
import {
  authPath,
  envPath,
  type HermesConfig,
  hermesConfigPath,
  jobsPath,
  lineAt,
  providersInAuth,
  readCronJobs,
  readEnvFile,
  readHermesConfig,
  readText,
} from "@hermes-action/runtime/home";
import { leaves } from "./unfinished.js";

// Whole sections about models, and keys that choose one anywhere else, such as under auxiliary, tts or cron.
const MODEL_SECTIONS = /^(model|fallback_providers|fallback_model|providers|custom_providers|model_aliases|moa)$/;
const CHOOSES_MODEL = /(^|_)(providers?|models?|base_url|key_env)$/;

const sentence = (place: string, what: string, entry: string): string =>
  `${place}: ${what} is banned by the entry "${entry}" in policy.banned_providers.`;

/** A provider, a model, an address or the name of a key. */
export function banOnSetting(text: string, banned: readonly string[]): string | undefined {
  if (URL.canParse(text) && /^https?:/i.test(text)) return banOnUrl(text, banned);
  const variable = /^(?:\$\{)?([A-Z\d]+(?:_[A-Z\d]+)+)\}?$/.exec(text)?.[1];
  return variable ? banOnKey(variable, banned) : banOnName(text, banned);
}

export function bannedInConfig({ value, place }: HermesConfig, banned: readonly string[]): string[] {
  const chooses = (path: KeyPath): boolean => {
    const key = String(path.findLast((part) => typeof part === "string"));
    if (path[0] === "mcp_servers" || /api_key$/.test(key)) return false;
    return MODEL_SECTIONS.test(String(path[0])) || CHOOSES_MODEL.test(key);
  };
  const named = isRecord(value.providers) ? Object.keys(value.providers) : [];
  const settings = [...leaves(value), ...named.map((name): [KeyPath, string] => [["providers", name], name])];
  return settings.flatMap(([path, leaf]) => {
    // Hermes writes a section for every speech provider, used or not.
    const isDormant = /^(tts|stt)$/.test(String(path[0])) && path.length > 2;
    const entry = typeof leaf === "string" && chooses(path) && !isDormant && banOnSetting(leaf, banned);
    return entry ? sentence(place(path), `"${formatPath(path)}"`, entry) : [];
  });
}

/** Hermes' side tasks pick up any provider's key that they find. */
function* bannedInEnv(home: string, banned: readonly string[]): Generator<string> {
  for (const [name, { value, line }] of readEnvFile(home)) {
    const chooses = /_(PROVIDER|MODEL|BASE_URL)$/.test(name);
    const entry = value && (banOnKey(name, banned) ?? (chooses && banOnSetting(value, banned)));
    if (entry) yield sentence(`${envPath(home)}:${line}`, name, entry);
  }
}

function* bannedInCron(home: string, banned: readonly string[]): Generator<string> {
  for (const job of readCronJobs(home))
    for (const field of ["model", "provider", "base_url"]) {
      const entry = typeof job[field] === "string" && banOnSetting(job[field], banned);
      if (!entry) continue;
      const text = readText(jobsPath(home)) ?? "";
      const line = lineAt(text, Math.max(0, text.indexOf(JSON.stringify(job[field]))));
      yield sentence(`${jobsPath(home)}:${line}`, `The ${field} of the cron job "${job.name ?? job.id}"`, entry);
    }
}

function* bannedInLogins(home: string, banned: readonly string[]): Generator<string> {
  for (const name of providersInAuth(home)) {
    const entry = banOnName(name, banned);
    if (entry) yield sentence(`${authPath(home)}:1`, `The login "${name}"`, entry);
  }
}

/** The files that `findBanned` reads. */
export const banSources = (home: string): string[] =>
  [hermesConfigPath, envPath, authPath, jobsPath].map((pathIn) => pathIn(home));

/** One sentence, with file and line, for each banned provider in a profile's config, keys, cron jobs or logins. */
export function findBanned(home: string, banned: readonly string[]): string[] {
  return [
    ...bannedInConfig(readHermesConfig(home), banned),
    ...bannedInEnv(home, banned),
    ...bannedInCron(home, banned),
    ...bannedInLogins(home, banned),
  ];
}
