import { BridgeError, decodeText, readRegularFile, suggest } from "@hermes-action/base";
import { formatPath } from "@hermes-action/config";
import { BOT_TOKEN, DEFAULT_PROFILE, profilesOf } from "@hermes-action/runtime/home";
import { ruleProblems } from "../manifest/rules.js";
import { type Address, keyOf } from "../slots/slot.js";
import { modelsOf } from "./models.js";
import { wishHook, wishMarker } from "./ourselves.js";
import { wishProfile } from "./profile.js";
import { isShared, wishGateways, wishOwnServices, wishWarm } from "./services.js";
import { approvalsPoller, type Poller, pollerOf, sharedTokens } from "./tokens.js";
import type { Wishes } from "./wishes.js";

function listMarks(wishes: Wishes): void {
  const { unfinished, written, place, configPath } = wishes.host;
  const seen = new Set<string>();
  for (const path of unfinished) {
    const mark = String(written(path));
    // An alias repeats a mark that stands in one place.
    if (!seen.has(mark)) wishes.lack(formatPath(path), `Replace "${mark}" at ${place(path)}.`);
    if (mark.includes(" ")) seen.add(mark);
  }
  // The config must be valid as it stands, so its marks are in comments.
  const file = configPath === undefined ? undefined : readRegularFile(configPath, 1024 * 1024);
  const decoded = file?.ok ? decodeText(file.bytes) : undefined;
  for (const [index, line] of (decoded?.ok ? decoded.text.split(/\r\n?|\n/) : []).entries()) {
    const task = /#.*\bTODO\b:? *(.*)/.exec(line)?.[1];
    if (task !== undefined) wishes.lack(`${configPath}:${index + 1}`, task || "Fill in what is marked TODO.");
  }
}

/** As they will be after the apply, since a token may move from one profile to another. */
function checkTokens(wishes: Wishes, inScope: (profile: string) => boolean): void {
  const { host, machine, ledger } = wishes;
  const ours: Poller[] = [];
  const others = [approvalsPoller(wishes) ?? []].flat();
  for (const profile of new Set([...Object.keys(host.manifest.profiles), ...profilesOf(machine.root)])) {
    const key = keyOf({ kind: "variable", profile, name: BOT_TOKEN });
    const token = wishes.all.get(key)?.value;
    const isApplied = inScope(profile) && !wishes.skipped.has(profile);
    if (isApplied && typeof token === "string") {
      ours.push({ who: `the profile ${profile}`, token, place: host.place(["profiles", profile, "telegram"]) });
    } else if (!(isApplied && ledger.claims[key]?.made)) {
      try {
        (isApplied && profile in host.manifest.profiles ? ours : others).push(
          ...[pollerOf(machine.root, profile) ?? []].flat(),
        );
      } catch (error) {
        // A broken file of a profile that we do not touch is for `verify` to report.
        if (!(error instanceof BridgeError)) throw error;
      }
    }
  }
  wishes.problems.push(...sharedTokens([...others, ...ours], (poller) => ours.includes(poller)));
}

/** Fills `wishes`, and returns the test for what this plan may touch. */
export async function gather(wishes: Wishes, only?: string): Promise<(address: Address) => boolean> {
  const { host, ledger } = wishes;
  const named = Object.keys(host.manifest.profiles);
  const known = [...new Set([...named, DEFAULT_PROFILE])];
  if (only !== undefined && !known.includes(only))
    throw new BridgeError("invalid_request", `${host.path} has no profile "${only}".`, suggest(only, known));
  wishes.problems.push(...ruleProblems(host));
  listMarks(wishes);
  for (const name of [host.config.telegram?.token_env, host.config.slack?.webhook_env])
    if (name && !wishes.stored[name])
      wishes.lack(name, `Add it to ${wishes.secretsFile}, or no approval or alert can be sent.`);
  if (ledger.model !== undefined && modelsOf(host.manifest).has(ledger.model))
    wishes.notices.add(`All profiles are on ${ledger.model}, until \`hermes-action host model reset\`.`);

  // A shared gateway runs on the root profile's hook and settings.
  const withRoot = host.manifest.services.gateway !== undefined && isShared(wishes);
  const inScope = (profile: string): boolean =>
    only === undefined || profile === only || (withRoot && profile === DEFAULT_PROFILE);
  for (const name of named.filter(inScope)) await wishes.attempt(() => wishProfile(wishes, name));
  const active = named.filter((name) => inScope(name) && !wishes.skipped.has(name));
  await wishes.attempt(() => {
    // A profile that has left the manifest may live on with a bot and servers of its own, so it keeps its gates.
    const former = Object.values(ledger.claims).flatMap(({ address: { kind, profile } }) =>
      kind === "hook" && !named.includes(profile) && profilesOf(wishes.machine.root).includes(profile) ? profile : [],
    );
    for (const profile of (host.config.gates ?? []).length > 0 ? [DEFAULT_PROFILE, ...former].filter(inScope) : []) {
      wishHook(wishes, profile);
      wishMarker(wishes, profile);
    }
    if (inScope(DEFAULT_PROFILE) && wishWarm(wishes)) active.push(DEFAULT_PROFILE);
    wishGateways(wishes, active);
  });
  if (only === undefined) await wishOwnServices(wishes);
  checkTokens(wishes, inScope);
  return ({ profile }) => inScope(profile);
}
