import { DAY_MS, pass, sha256 } from "@hermes-action/base";
import { banSources, findBanned } from "@hermes-action/host";
import { callSources, hermesConfigPath, lastCall, readHermesConfig } from "@hermes-action/runtime/home";
import { plain, routesOf } from "../fallbacks.js";
import { problem } from "../worded.js";
import type { Finding, ProfileView } from "./probe.js";

export function checkFallback({ host, profile, home, now, cache, outages }: ProfileView): Finding {
  const id = `fallback:${profile}`;
  const { substitute, returnedAt = 0 } = outages[profile] ?? {};
  // The switch has been told, and our questions to the primary would pass for its end.
  if (substitute) return undefined;
  const config = cache.of(`${id}:chain`, [hermesConfigPath(home)], () => readHermesConfig(home).value);
  const { primary, chain, isFallback } = routesOf(host, profile, config);
  const call = cache.of(id, callSources(home), () => lastCall(home, now - DAY_MS));
  if (chain.length === 0) return [];
  if (!call || now - call.at > DAY_MS) return [pass(id, "No model was called in the last day.")];
  if (call.at <= returnedAt) return [pass(id, "No model was called since the outage ended.")];
  if (!isFallback(call)) return [pass(id, "The last model call went to no fallback.")];
  const used = [call.provider, plain(call.model) !== primary.model && call.model].filter(Boolean).join(" ");
  return [problem(id, (t) => t.fallback(profile, used, Math.max(0, now - call.at) / 1000, primary.provider))];
}

export function checkBans({ host, profile, home, cache }: ProfileView): Finding {
  const banned = host.config.policy.banned_providers;
  if (banned.length === 0) return [];
  const id = `banned:${profile}`;
  const found = cache.of(id, banSources(home), () => findBanned(home, banned));
  if (found.length === 0) return [pass(id, "No banned provider is set up.")];
  // Each is a problem of its own, and stays the same one when its line moves.
  const idOf = (sentence: string): string => `${id}:${sha256(sentence.replace(/:\d+: /, "")).slice(0, 8)}`;
  return found.map((sentence) => problem(idOf(sentence), (t) => t.banned(sentence)));
}
