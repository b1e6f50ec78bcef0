import { BridgeError, invalidRequest, readTextFile, suggest } from "@hermes-action/base";
import { formatPath } from "@hermes-action/config";
import { BOT_TOKEN, DEFAULT_PROFILE, profilesOf } from "@hermes-action/runtime/home";
import { ruleProblems } from "../manifest/rules.js";
import { type Address, keyOf } from "../resources/resource.js";
import { declareHook, declareMarker } from "./bridge-wiring.js";
import { modelsOf } from "./models.js";
import { declareLimits, declareLocale } from "./own-files.js";
import { declareProfile } from "./profile.js";
import { declareGateways, declareOwnServices, declareWarm, isShared } from "./services.js";
import type { DesiredState } from "./state.js";
import { approvalsPoller, type Poller, pollerOf, sharedTokens } from "./tokens.js";

function listMarks(desired: DesiredState): void {
  const { unfinished, written, place, configPath } = desired.host;
  const seen = new Set<string>();
  for (const path of unfinished) {
    const mark = String(written(path));
    // An alias repeats a mark that stands in one place.
    if (!seen.has(mark)) desired.addMissing(formatPath(path), `Replace "${mark}" at ${place(path)}.`);
    if (mark.includes(" ")) seen.add(mark);
  }
  // The config must be valid as it stands, so its marks are in comments.
  const file = configPath === undefined ? undefined : readTextFile(configPath, 1024 * 1024);
  for (const [index, line] of (file?.ok ? file.text.split(/\r\n?|\n/) : []).entries()) {
    const task = /#.*\bTODO\b:? *(.*)/.exec(line)?.[1];
    if (task !== undefined) desired.addMissing(`${configPath}:${index + 1}`, task || "Fill in what is marked TODO.");
  }
}

/** As they will be after the apply, since a token may move from one profile to another. */
function checkTokens(desired: DesiredState, inScope: (profile: string) => boolean): void {
  const { host, machine, hostState } = desired;
  const ours: Poller[] = [];
  const others = [approvalsPoller(desired) ?? []].flat();
  for (const profile of new Set([...Object.keys(host.manifest.profiles), ...profilesOf(machine.root)])) {
    const key = keyOf({ kind: "variable", profile, name: BOT_TOKEN });
    const token = desired.resources.get(key)?.value;
    const isApplied = inScope(profile) && !desired.skipped.has(profile);
    if (isApplied && typeof token === "string") {
      ours.push({ who: `the profile ${profile}`, token, place: host.place(["profiles", profile, "telegram"]) });
    } else if (!(isApplied && hostState.claims[key]?.made)) {
      try {
        const poller = pollerOf(machine.root, profile);
        if (poller) (isApplied && profile in host.manifest.profiles ? ours : others).push(poller);
      } catch (error) {
        // A broken file of a profile that we do not touch is for `verify` to report.
        if (!(error instanceof BridgeError)) throw error;
      }
    }
  }
  desired.problems.push(...sharedTokens([...others, ...ours], (poller) => ours.includes(poller)));
}

/** Fills `desired`, and returns the test for what this plan may touch. */
export async function gather(desired: DesiredState, only?: string): Promise<(address: Address) => boolean> {
  const { host, hostState } = desired;
  const named = Object.keys(host.manifest.profiles);
  const known = [...new Set([...named, DEFAULT_PROFILE])];
  if (only !== undefined && !known.includes(only))
    throw invalidRequest(`${host.path} has no profile "${only}".`, suggest(only, known));
  desired.problems.push(...ruleProblems(host));
  listMarks(desired);
  for (const name of [host.config.telegram?.token_env, host.config.slack?.webhook_env])
    if (name && !desired.stored[name])
      desired.addMissing(name, `Add it to ${desired.secretsFile}, or no approval or alert can be sent.`);
  if (hostState.model !== undefined && modelsOf(host.manifest).has(hostState.model))
    desired.notices.add(`All profiles are on ${hostState.model}, until \`hermes-action host model reset\`.`);
  for (const [profile, model] of Object.entries(hostState.substitutes ?? {}))
    desired.notices.add(`The watchdog has moved ${profile} to ${model}, until its own model answers again.`);

  // A shared gateway runs on the root profile's hook and settings.
  const withRoot = host.manifest.services.gateway !== undefined && isShared(desired);
  const inScope = (profile: string): boolean =>
    only === undefined || profile === only || (withRoot && profile === DEFAULT_PROFILE);
  for (const name of named.filter(inScope)) await desired.attempt(() => declareProfile(desired, name));
  const active = named.filter((name) => inScope(name) && !desired.skipped.has(name));
  await desired.attempt(() => {
    // A profile that has left the manifest may live on with a bot and servers of its own, so it keeps its gates.
    const former = Object.values(hostState.claims).flatMap(({ address: { kind, profile } }) =>
      kind === "hook" && !named.includes(profile) && profilesOf(desired.machine.root).includes(profile) ? profile : [],
    );
    for (const profile of (host.config.gates ?? []).length > 0 ? [DEFAULT_PROFILE, ...former].filter(inScope) : []) {
      declareHook(desired, profile);
      declareMarker(desired, profile);
    }
    if (inScope(DEFAULT_PROFILE) && declareWarm(desired)) active.push(DEFAULT_PROFILE);
    declareGateways(desired, active);
  });
  declareLimits(desired);
  if (only === undefined) await desired.attempt(() => declareLocale(desired));
  if (only === undefined) await declareOwnServices(desired);
  checkTokens(desired, inScope);
  return ({ profile }) => inScope(profile);
}
