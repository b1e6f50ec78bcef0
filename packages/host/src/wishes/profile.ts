import { BOT_TOKEN, DEFAULT_PROFILE, profileHome, readHermesConfig, valueAt } from "@hermes-action/runtime/home";
import { is } from "valibot";
import { type Profile, settledProfile } from "../manifest/schema.js";
import { secretName } from "../manifest/shapes.js";
import { wishCron } from "./cron.js";
import { wishSkills, wishSoul } from "./documents.js";
import { wishModels } from "./models.js";
import { wishHook, wishMarker } from "./ourselves.js";
import { findSecret, wishSecret } from "./secrets.js";
import { VAULT, wishServers } from "./servers.js";
import type { Wishes } from "./wishes.js";

export const FIRST_WITH_HOME_MODE = 18;
const API_KEY = "API_SERVER_KEY";
// Hermes does not start the server with a shorter key.
const MIN_API_KEY = 16;

export function hasApiKey(wishes: Wishes, profile: string, secret: string): boolean {
  const key = findSecret(wishes, profile, secret, API_KEY);
  if (key && key.length < MIN_API_KEY)
    wishes.problems.push(
      `The secret ${secret} needs at least ${MIN_API_KEY} characters. Make one with: openssl rand -hex 32`,
    );
  return key !== undefined;
}

export function wishApiServer(
  wishes: Wishes,
  profile: string,
  { port, key_env }: NonNullable<Profile["api_server"]>,
): void {
  wishSecret(wishes, profile, key_env, API_KEY);
  wishes.variable(profile, "API_SERVER_HOST", "127.0.0.1");
  wishes.variable(profile, "API_SERVER_PORT", String(port));
  wishes.variable(profile, "API_SERVER_ENABLED", "true");
}

/** Every missing secret is looked for, so that one plan lists them all. */
function isComplete(wishes: Wishes, name: string, { api_server: api, secrets = [] }: Profile): boolean {
  const isMarked = wishes.host.unfinished.some(
    ([top, key]) => top === "defaults" || (top === "profiles" && key === name),
  );
  const token = wishes.host.written(["profiles", name, "telegram", "token_env"]);
  const found = [
    !is(secretName, token) || findSecret(wishes, name, token, BOT_TOKEN),
    !api || hasApiKey(wishes, name, api.key_env),
    ...secrets.map((secret) => findSecret(wishes, name, secret)),
  ];
  return !isMarked && found.every(Boolean);
}

function wishSettings(wishes: Wishes, name: string, profile: Profile): void {
  const { release, root } = wishes.machine;
  const { pins: _, ...curator } = profile.curator ?? {};
  const { home_mode: homeMode, cwd, ...terminal } = profile.terminal ?? {};
  const sections = {
    agent: { max_turns: profile.max_turns },
    terminal: { ...terminal, cwd: cwd && (terminal.backend ?? "local") === "local" ? wishes.resolve(cwd) : cwd },
    memory: profile.memory,
    approvals: profile.approvals,
    platform_toolsets: profile.toolsets,
    curator,
  };
  for (const [section, values] of Object.entries(sections))
    for (const [key, value] of Object.entries(values ?? {})) wishes.setting(name, `${section}.${key}`, value);
  wishes.setting(name, "timezone", wishes.host.manifest.timezone);
  if (release >= FIRST_WITH_HOME_MODE) wishes.setting(name, "terminal.home_mode", homeMode);
  else if (homeMode === "real" && name !== DEFAULT_PROFILE)
    wishes.notices.add(
      "This Hermes has no terminal.home_mode: each profile's commands have a HOME, and logins, of their own.",
    );
  if (profile.fallback && valueAt(readHermesConfig(profileHome(root, name)).value, ["fallback_model"]))
    wishes.notices.add(`The profile ${name} also has a fallback_model of its own in Hermes' config, which stays.`);
}

function wishVariables(wishes: Wishes, name: string, { telegram, api_server: api, secrets = [] }: Profile): void {
  wishMarker(wishes, name);
  wishes.variable(name, VAULT, wishes.host.config.vault?.path);
  for (const secret of secrets) wishSecret(wishes, name, secret);
  if (api) wishApiServer(wishes, name, api);
  if (!telegram) return;
  // The list comes before the token, so that the bot is never without it.
  wishes.variable(name, "TELEGRAM_ALLOWED_USERS", telegram.allowed_users.join(","));
  wishes.variable(name, "TELEGRAM_HOME_CHANNEL", String(telegram.home_channel ?? telegram.allowed_users[0]));
  wishSecret(wishes, name, telegram.token_env, BOT_TOKEN);
}

/** An incomplete profile is gone through as well, for its problems and what else it lacks, and then dropped. */
export function wishProfile(wishes: Wishes, name: string): void {
  const profile = settledProfile(wishes.host.manifest, name);
  if (name !== DEFAULT_PROFILE) wishes.add({ kind: "profile", profile: name, name: "" }, true, { unowned: true });
  wishHook(wishes, name);
  wishModels(wishes, name);
  wishSettings(wishes, name, profile);
  wishServers(wishes, name, profile.mcp ?? []);
  wishVariables(wishes, name, profile);
  if (profile.soul !== undefined) wishSoul(wishes, name, profile.soul);
  wishSkills(wishes, name, profile);
  wishCron(wishes, name, profile.cron ?? []);
  if (isComplete(wishes, name, profile)) return;
  wishes.skipped.add(name);
  wishes.notices.add(`The profile ${name} is skipped until it is complete.`);
  for (const [key, { address }] of wishes.all) if (address.profile === name) wishes.all.delete(key);
}
