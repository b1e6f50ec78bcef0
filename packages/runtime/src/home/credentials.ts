import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Env, isRecord, readRegularFile } from "@hermes-action/base";
import { hermesConfigPath, readHermesConfig, valueAt } from "./config-file.js";
import { envPath, readEnvFile } from "./env-file.js";
import { readJson } from "./files.js";
import { isDirectory, profileHomes } from "./layout.js";

export const BOT_TOKEN = "TELEGRAM_BOT_TOKEN";
const BOT_TOKEN_IN_CONFIG = ["platforms", "telegram", "token"];
const MAX_SEARCHED_BYTES = 1024 * 1024;

type Entries = [provider: string, credentials: unknown][];

export const authPath = (home: string): string => join(home, "auth.json");

function readAuth(home: string): { logins: Entries; pool: Entries } {
  const { providers, credential_pool: pool } = readJson(authPath(home)) ?? {};
  const entries = (map: unknown): Entries => Object.entries(isRecord(map) ? map : {});
  return { logins: entries(providers), pool: entries(pool) };
}

/** The providers for which auth.json holds anything, a key or a login. */
export function providersInAuth(home: string): string[] {
  const { logins, pool } = readAuth(home);
  return [...logins, ...pool].flatMap(([provider, held]) =>
    (isRecord(held) || Array.isArray(held)) && Object.keys(held).length > 0 ? provider : [],
  );
}

/** The providers that a person has logged in to. */
export function loginsOf(home: string): string[] {
  const { logins, pool } = readAuth(home);
  const pooled = pool.filter(([, held]) => [held].flat().some((entry) => valueAt(entry, ["auth_type"]) === "oauth"));
  return [...new Set([...logins, ...pooled].map(([provider]) => provider))];
}

/** The MCP servers that a person has logged in to. */
export function mcpLoginsOf(home: string): string[] {
  const directory = join(home, "mcp-tokens");
  const names = isDirectory(directory) ? readdirSync(directory) : [];
  return names.flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);
}

/** The token of a profile's Telegram bot, with its `file:line`. */
export function botTokenOf(home: string): { token: string; place: string } | undefined {
  const variable = readEnvFile(home).get(BOT_TOKEN);
  if (variable?.value) return { token: variable.value, place: `${envPath(home)}:${variable.line}` };
  const { value, place } = readHermesConfig(home);
  const token = valueAt(value, BOT_TOKEN_IN_CONFIG);
  return typeof token === "string" && /^[^$]/.test(token) ? { token, place: place(BOT_TOKEN_IN_CONFIG) } : undefined;
}

/** The first profile whose .env or config.yaml has a secret anywhere, even in a comment or a file that is not valid. */
export function profileHolding(secret: string, env: Env): string | undefined {
  const holds = (path: string): boolean => {
    const file = readRegularFile(path, MAX_SEARCHED_BYTES);
    return file.ok && file.bytes.includes(secret);
  };
  return [...profileHomes(env)].find(([, home]) => holds(envPath(home)) || holds(hermesConfigPath(home)))?.[0];
}
