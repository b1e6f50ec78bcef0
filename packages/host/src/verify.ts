import { BridgeError, type Check, fail, own, pass, warn } from "@hermes-action/base";
import {
  DEFAULT_PROFILE,
  profileHome,
  profilesOf,
  readCronJobs,
  readEnvFile,
  readHermesConfig,
} from "@hermes-action/runtime/home";
import { type HostOptions, openWishes, planFor } from "./plan.js";
import { checkMemory, checkPrograms, checkTools, checkVault, checkWeb } from "./verify/equipment.js";
import { checkAllowLists, checkBanned, checkGate, checkTokens } from "./verify/exposure.js";
import { checkGateway, checkServices } from "./verify/liveness.js";
import { checkLogins } from "./verify/logins.js";
import { probeFallbacks } from "./verify/probe.js";
import { checkSystem, checkTailscale } from "./verify/system.js";
import type { Wishes } from "./wishes/wishes.js";

const LISTED = 8;

type Checks = Check | Check[];

/** A check that cannot be made fails, and the others are still made. */
async function attempt(id: string, check: () => Checks | Promise<Checks>): Promise<Check[]> {
  try {
    return [await check()].flat();
  } catch (error) {
    if (!(error instanceof BridgeError)) throw error;
    return [fail(id, `${error.message} ${error.hint}`)];
  }
}

function some(items: readonly string[]): string {
  return `${items.slice(0, LISTED).join("; ")}${items.length > LISTED ? `; and ${items.length - LISTED} more` : ""}`;
}

async function checkDrift(wishes: Wishes): Promise<Check[]> {
  const targets = (await planFor(wishes, {})).changes.map(({ slot }) => slot.target);
  const missing = [...wishes.missing.keys()];
  const see = "See: hermes-action host plan";
  return [
    targets.length > 0
      ? fail("drift", `The machine differs from the manifest in: ${some(targets)}. ${see}`)
      : pass("drift", "The machine is as the manifest says."),
    missing.length > 0
      ? warn("complete", `Still missing: ${some(missing)}. ${see}`)
      : pass("complete", "Nothing is left to fill in."),
  ];
}

async function checkProfile(wishes: Wishes, profile: string): Promise<Check[]> {
  const { manifest, config, configPath } = wishes.host;
  const isNamed = own(manifest.profiles, profile) !== undefined;
  const isRoot = profile === DEFAULT_PROFILE;
  const isInUse = isNamed || (isRoot && manifest.services.warm !== undefined);
  const isGated = (config.gates ?? []).length > 0 || (isNamed && configPath !== undefined);
  const groups: [id: string, applies: boolean, check: () => Checks | Promise<Checks>][] = [
    ["login", isInUse, () => checkLogins(wishes, profile)],
    ["gate", isGated, () => checkGate(wishes, profile, isNamed || isRoot)],
    ["gateway", isInUse || wishes.gateways.has(profile), () => checkGateway(wishes, profile)],
    ["tools", isNamed, () => checkTools(wishes, profile)],
    ["programs", isNamed, () => checkPrograms(wishes, profile)],
  ];
  return (
    await Promise.all(groups.map(([id, applies, check]) => (applies ? attempt(`${id}:${profile}`, check) : [])))
  ).flat();
}

async function checkAll(wishes: Wishes, probe: boolean): Promise<Check[]> {
  const { root } = wishes.machine;
  const checks = await attempt("drift", () => checkDrift(wishes));
  const readable: string[] = [];
  for (const profile of profilesOf(root)) {
    const faults = await attempt(`files:${profile}`, () => {
      for (const read of [readHermesConfig, readEnvFile, readCronJobs]) read(profileHome(root, profile));
      return [];
    });
    if (faults.length === 0) readable.push(profile);
    checks.push(...(faults.length > 0 ? faults : await checkProfile(wishes, profile)));
  }
  const named = Object.keys(wishes.host.manifest.profiles);
  for (const profile of named.filter((name) => !profilesOf(root).includes(name)))
    checks.push(
      fail(
        `profile:${profile}`,
        "It does not exist. Supply what `hermes-action host plan` lists as missing, and apply.",
      ),
    );
  const groups: Record<string, () => Checks | Promise<Checks>> = {
    banned: () => checkBanned(wishes, readable),
    tokens: () => checkTokens(wishes, readable),
    "allow-lists": () => checkAllowLists(wishes, readable),
    memory: () => checkMemory(wishes, readable),
    web: () =>
      checkWeb(
        wishes,
        named.filter((name) => readable.includes(name)),
      ),
    vault: () => checkVault(wishes),
    services: () => checkServices(wishes),
    system: () => checkSystem(wishes),
    tailscale: () => checkTailscale(wishes),
    probe: () =>
      probe
        ? probeFallbacks(
            wishes,
            named.filter((name) => readable.includes(name)),
          )
        : [],
  };
  for (const [id, check] of Object.entries(groups)) checks.push(...(await attempt(id, check)));
  return checks;
}

/** The commissioning checklist. It changes nothing, and calls a model only with `probe`. */
export function verifyHost(options: HostOptions, { probe }: { probe: boolean }): Promise<Check[]> {
  return attempt("manifest", async () => checkAll(await openWishes(options), probe));
}
