import { repositoryOf } from "@hermes-action/config";
import { BOT_TOKEN, DEFAULT_PROFILE } from "@hermes-action/runtime/home";
import { is } from "valibot";
import { effectiveProfile, type Profile } from "../manifest/schema.js";
import { secretName } from "../manifest/shapes.js";
import { declareHook, declareMarker } from "./bridge-wiring.js";
import { declareCron } from "./cron.js";
import { declareSkills, declareSoul } from "./documents.js";
import { declareModels } from "./models.js";
import { declarePrograms } from "./programs.js";
import { declareSecret, findSecret } from "./secrets.js";
import { declareServers, VAULT } from "./servers.js";
import type { DesiredState } from "./state.js";

export const FIRST_WITH_HOME_MODE = 18;
const API_KEY = "API_SERVER_KEY";
// Hermes does not start the server with a shorter key.
const MIN_API_KEY = 16;

export function hasApiKey(desired: DesiredState, profile: string, secret: string): boolean {
  const key = findSecret(desired, profile, secret, API_KEY);
  if (key && key.length < MIN_API_KEY)
    desired.problems.push(
      `The secret ${secret} needs at least ${MIN_API_KEY} characters. Make one with: openssl rand -hex 32`,
    );
  return key !== undefined;
}

export function declareApiServer(
  desired: DesiredState,
  profile: string,
  { port, key_env }: NonNullable<Profile["api_server"]>,
): void {
  declareSecret(desired, profile, key_env, API_KEY);
  desired.variable(profile, "API_SERVER_HOST", "127.0.0.1");
  desired.variable(profile, "API_SERVER_PORT", String(port));
  desired.variable(profile, "API_SERVER_ENABLED", "true");
}

/** Every missing secret is looked for, so that one plan lists them all. */
function isComplete(desired: DesiredState, name: string, { api_server: api, secrets = [] }: Profile): boolean {
  const isMarked = desired.host.unfinished.some(
    ([top, key]) => top === "defaults" || (top === "profiles" && key === name),
  );
  const token = desired.host.written(["profiles", name, "telegram", "token_env"]);
  const found = [
    !is(secretName, token) || findSecret(desired, name, token, BOT_TOKEN),
    !api || hasApiKey(desired, name, api.key_env),
    ...secrets.map((secret) => findSecret(desired, name, secret)),
  ];
  return !isMarked && found.every(Boolean);
}

/** Where its chats start. Unless the manifest says, that is the repository in which its pipelines work. */
function directoryOf(desired: DesiredState, name: string, stated: string | undefined): string | undefined {
  if (stated) return desired.resolve(stated);
  const { presets, pipelines } = desired.host.config;
  return repositoryOf(pipelines, ...Object.keys(presets).filter((preset) => presets[preset]?.profile === name));
}

function declareSettings(desired: DesiredState, name: string, profile: Profile): void {
  const { release, configValue } = desired.machine;
  const { pins: _, ...curator } = profile.curator ?? {};
  const { home_mode: homeMode, cwd, ...terminal } = profile.terminal ?? {};
  const isLocal = (terminal.backend ?? "local") === "local";
  const sections = {
    agent: { max_turns: profile.max_turns },
    terminal: { ...terminal, cwd: isLocal ? directoryOf(desired, name, cwd) : cwd },
    memory: profile.memory,
    approvals: profile.approvals,
    platform_toolsets: profile.toolsets,
    curator,
  };
  for (const [section, values] of Object.entries(sections))
    for (const [key, value] of Object.entries(values ?? {})) desired.setting(name, `${section}.${key}`, value);
  desired.setting(name, "timezone", desired.host.manifest.timezone);
  if (release >= FIRST_WITH_HOME_MODE) desired.setting(name, "terminal.home_mode", homeMode);
  else if (homeMode === "real" && name !== DEFAULT_PROFILE)
    desired.notices.add(
      "This Hermes has no terminal.home_mode: each profile's commands have a HOME, and logins, of their own.",
    );
  if (profile.fallback && configValue(name, ["fallback_model"]))
    desired.notices.add(`The profile ${name} also has a fallback_model of its own in Hermes' config, which stays.`);
}

function declareVariables(
  desired: DesiredState,
  name: string,
  { telegram, api_server: api, secrets = [] }: Profile,
): void {
  declareMarker(desired, name);
  desired.variable(name, VAULT, desired.host.config.vault?.path);
  for (const secret of secrets) declareSecret(desired, name, secret);
  if (api) declareApiServer(desired, name, api);
  if (!telegram) return;
  // The list comes before the token, so that the bot is never without it.
  desired.variable(name, "TELEGRAM_ALLOWED_USERS", telegram.allowed_users.join(","));
  desired.variable(name, "TELEGRAM_HOME_CHANNEL", String(telegram.home_channel ?? telegram.allowed_users[0]));
  declareSecret(desired, name, telegram.token_env, BOT_TOKEN);
}

/** An incomplete profile is gone through as well, for its problems and what else it lacks, and then dropped. */
export function declareProfile(desired: DesiredState, name: string): void {
  const profile = effectiveProfile(desired.host.manifest, name);
  if (name !== DEFAULT_PROFILE) desired.add({ kind: "profile", profile: name, name: "" }, true, { unowned: true });
  declareHook(desired, name);
  declareModels(desired, name);
  declareSettings(desired, name, profile);
  declarePrograms(desired, name, profile);
  declareServers(desired, name, profile.mcp ?? []);
  declareVariables(desired, name, profile);
  if (profile.soul !== undefined) declareSoul(desired, name, profile.soul);
  declareSkills(desired, name, profile);
  declareCron(desired, name, profile.cron ?? []);
  if (isComplete(desired, name, profile)) return;
  desired.skipped.add(name);
  desired.notices.add(`The profile ${name} is skipped until it is complete.`);
  for (const [key, { address }] of desired.resources) if (address.profile === name) desired.resources.delete(key);
}
