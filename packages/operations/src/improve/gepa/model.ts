// Which model the optimiser calls, and what that costs.
import { BridgeError, own } from "@hermes-action/base";
import { readSecrets, secretsPath } from "@hermes-action/config";
import { effectiveProfile, type Manifest } from "@hermes-action/host";
import { banOnKey, banOnName, banOnUrl } from "@hermes-action/policy";
import { choiceOf, isIncluded } from "@hermes-action/runtime/home";
import type { Host } from "../../host.js";
import type { Library } from "./library.js";

type PriceList = "axModelInfoAnthropic" | "axModelInfoOpenAI" | "axModelInfoGrok" | "axModelInfoGoogleGemini";

/** Where each provider takes OpenAI's form of request, and which of the library's lists has its prices. */
const PROVIDERS: Readonly<Record<string, { url: string; prices?: PriceList }>> = {
  anthropic: { url: "https://api.anthropic.com/v1", prices: "axModelInfoAnthropic" },
  "openai-api": { url: "https://api.openai.com/v1", prices: "axModelInfoOpenAI" },
  xai: { url: "https://api.x.ai/v1", prices: "axModelInfoGrok" },
  gemini: { url: "https://generativelanguage.googleapis.com/v1beta/openai", prices: "axModelInfoGoogleGemini" },
  openrouter: { url: "https://openrouter.ai/api/v1" },
};

export interface Endpoint {
  provider: string;
  name: string;
  url: string;
  key?: string;
}

type Stated = NonNullable<NonNullable<Manifest["improvement"]>["model"]>;
/** USD for a million tokens. */
export type Price = NonNullable<Stated["price"]>;

function assertNotBanned({ config }: Host, { provider, name, url }: Endpoint, secret = ""): void {
  const banned = config.policy.banned_providers;
  const entry =
    banOnName(provider, banned) ?? banOnName(name, banned) ?? banOnUrl(url, banned) ?? banOnKey(secret, banned);
  const isRouted = banned.length > 0 && /^openrouter\/|(^|\/)auto($|:)/i.test(name);
  if (!entry && !isRouted) return;
  const why = entry ? `the entry "${entry}" in policy.banned_providers bans` : "may choose a banned provider";
  const message = `The optimiser would use ${name} of ${provider}, which ${why}.`;
  throw new BridgeError("banned_provider", message, "Name another model in improvement.model.");
}

/** Unless one is named: the first of the profile's own that has a key, so that no new provider sees its mail. */
export function chooseModel(host: Host, profile: string): Endpoint {
  const named = host.manifest.improvement?.model;
  const { model, fallback = [] } = effectiveProfile(host.manifest, profile);
  const stated: Stated[] = named ? [named] : [model ?? [], fallback].flat();
  const path = secretsPath(host.config, host.env);
  const stored = readSecrets(path);
  const missing: string[] = [];
  for (const one of stated) {
    const { provider, name, baseUrl, key: needed, needsLogin } = choiceOf(one, Number.POSITIVE_INFINITY);
    const url = baseUrl ?? own(PROVIDERS, provider)?.url;
    if (needsLogin || !url) continue;
    const key = needed && (own(stored, needed.secret) || host.env[needed.secret]);
    const endpoint = { provider, name, url: url.replace(/\/+$/, ""), key };
    assertNotBanned(host, endpoint, needed?.secret);
    if (!needed || key) return endpoint;
    missing.push(needed.secret);
  }
  if (missing.length > 0) {
    const hint = `Add a line ${missing[0]}=... to ${path}, with mode 600.`;
    throw new BridgeError("missing_secret", `The optimiser needs ${missing.join(" or ")}.`, hint);
  }
  throw new BridgeError(
    "invalid_config",
    `The optimiser has no model for ${profile}. It calls one by its address and key, and cannot use Hermes' logins.`,
    `Set improvement.model in ${host.path} to a model of ${Object.keys(PROVIDERS).join(", ")}, or to one with a base_url.`,
  );
}

/** Without a price there could be no cap, so nothing runs. */
export function priceOf(host: Host, { provider, name }: Endpoint, library: Library): Price {
  const stated = host.manifest.improvement?.model?.price;
  if (stated) return stated;
  if (isIncluded({ provider }, host.manifest.budget?.included_providers ?? [])) return { input: 0, output: 0 };
  const list = own(PROVIDERS, provider)?.prices;
  const known = list && library[list].find((info) => info.name === name || info.aliases?.includes(name));
  const { promptTokenCostPer1M: input, completionTokenCostPer1M: output, cacheReadTokenCostPer1M } = known ?? {};
  if (input && output) return { input, output, cached_input: cacheReadTokenCostPer1M };
  throw new BridgeError(
    "invalid_config",
    `The price of ${name} of ${provider} is not known, so the optimiser could not keep to its cap.`,
    `Set improvement.model in ${host.path}, with price: { input, output } in USD for a million tokens.`,
  );
}
