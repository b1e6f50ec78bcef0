import { own } from "@hermes-action/base";

const ALIASES: Readonly<Record<string, string>> = {
  "grok-oauth": "xai-oauth",
  "x-ai-oauth": "xai-oauth",
  "xai-grok-oauth": "xai-oauth",
  grok: "xai",
  claude: "anthropic",
  "claude-code": "anthropic",
  // Hermes has no provider of this name: it fails as the model, and is silently skipped as a fallback.
  openai: "openai-api",
};

/** The variable in which Hermes looks for each provider's key. */
const KEYS: Readonly<Record<string, string>> = {
  anthropic: "ANTHROPIC_API_KEY",
  "openai-api": "OPENAI_API_KEY",
  openrouter: "OPENROUTER_API_KEY",
  xai: "XAI_API_KEY",
  gemini: "GOOGLE_API_KEY",
  nvidia: "NVIDIA_API_KEY",
  huggingface: "HF_TOKEN",
};

const LOGINS = ["xai-oauth", "openai-codex", "nous", "google-gemini-cli", "qwen-oauth", "minimax-oauth"];
const FIRST_WITH_OPENAI = 18;

export const KNOWN_PROVIDERS: readonly string[] = ["custom", ...Object.keys(KEYS), ...LOGINS];

export interface StatedModel {
  provider: string;
  name: string;
  base_url?: string;
  key_env?: string;
}

/** A model, as the installed Hermes must be told it. */
export interface Choice {
  provider: string;
  name: string;
  baseUrl?: string;
  /** The secret that it needs, and the variable in which Hermes expects it. */
  key?: { secret: string; variable: string };
  /** A person logs in to it, in each profile. */
  needsLogin: boolean;
}

export function choiceOf(
  { provider: stated, name, base_url: baseUrl, key_env: secret }: StatedModel,
  release: number,
): Choice {
  const provider = own(ALIASES, stated.toLowerCase()) ?? stated.toLowerCase();
  const variable = own(KEYS, provider) ?? secret;
  const key = variable === undefined ? undefined : { secret: secret ?? variable, variable };
  if (provider === "openai-api" && release < FIRST_WITH_OPENAI)
    return { provider: "custom", name, baseUrl: baseUrl ?? "https://api.openai.com/v1", key, needsLogin: false };
  return { provider, name, baseUrl, key, needsLogin: LOGINS.includes(provider) };
}

/** Hermes' `model` section. A custom endpoint has no variable of its own, so it names one. */
export function asModelSection({ provider, name, baseUrl, key }: Choice): Record<string, string> {
  return {
    provider,
    default: name,
    ...(baseUrl && { base_url: baseUrl }),
    ...(key && provider === "custom" && { api_key: `\${${key.variable}}` }),
  };
}

export function asFallbackEntry({ provider, name, baseUrl, key }: Choice): Record<string, string> {
  return {
    provider,
    model: name,
    ...(baseUrl && { base_url: baseUrl }),
    ...(key && !own(KEYS, provider) && { key_env: key.variable }),
  };
}
