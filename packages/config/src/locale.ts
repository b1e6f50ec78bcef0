import { type Env, type Locale, unlessFaulty } from "@hermes-action/base";
import type { Config } from "./defaults.js";
import { loadUserConfig } from "./load.js";

export const localeOf = ({ language = "en", timezone }: Pick<Config, "language" | "timezone">): Locale => ({
  language,
  timeZone: timezone,
});

/** A config that cannot be read must not keep the owner from being told things. */
export function userLocale(env: Env): Locale {
  return localeOf(unlessFaulty(() => loadUserConfig(env).config) ?? {});
}
