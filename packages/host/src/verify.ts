import { BridgeError, type Check, fail, faultOf, own, pass, warn } from "@hermes-action/base";
import {
  DEFAULT_PROFILE,
  profileHome,
  profilesOf,
  readCronJobs,
  readEnvFile,
  readHermesConfig,
} from "@hermes-action/runtime/home";
import type { DesiredState } from "./desired/state.js";
import { type HostOptions, openDesiredState, planFor } from "./plan.js";
import { checkAllowLists, checkBanned, checkGate, checkTokens } from "./verify/exposure.js";
import { checkAllowGates } from "./verify/gates.js";
import { checkGateway, checkServices } from "./verify/liveness.js";
import { checkLogins } from "./verify/logins.js";
import { probeFallbacks } from "./verify/probe.js";
import { checkSystem, checkTailscale } from "./verify/system.js";
import { checkMemory, checkPrograms, checkTools, checkVault, checkWeb } from "./verify/tools.js";

const LISTED = 8;

type Checks = Check | Check[];

/** A check that cannot be made fails, and the others are still made. */
async function attempt(id: string, check: () => Checks | Promise<Checks>): Promise<Check[]> {
  try {
    return [await check()].flat();
  } catch (error) {
    if (!(error instanceof BridgeError)) throw error;
    return [fail(id, faultOf(error))];
  }
}

function some(items: readonly string[]): string {
  return `${items.slice(0, LISTED).join("; ")}${items.length > LISTED ? `; and ${items.length - LISTED} more` : ""}`;
}

async function checkDrift(desired: DesiredState): Promise<Check[]> {
  const targets = (await planFor(desired)).changes.map(({ resource }) => resource.target);
  const missing = [...desired.missing.keys()];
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

async function checkProfile(desired: DesiredState, profile: string): Promise<Check[]> {
  const { manifest, config, configPath } = desired.host;
  const isNamed = own(manifest.profiles, profile) !== undefined;
  const isRoot = profile === DEFAULT_PROFILE;
  const isInUse = isNamed || (isRoot && manifest.services.warm !== undefined);
  const isGated = (config.gates ?? []).length > 0 || (isNamed && configPath !== undefined);
  const groups: [id: string, applies: boolean, check: () => Checks | Promise<Checks>][] = [
    ["login", isInUse, () => checkLogins(desired, profile)],
    ["gate", isGated, () => checkGate(desired, profile, isNamed || isRoot)],
    ["gateway", isInUse || desired.gateways.has(profile), () => checkGateway(desired, profile)],
    ["tools", isNamed, () => checkTools(desired, profile)],
    ["programs", isNamed, () => checkPrograms(desired, profile)],
  ];
  return (
    await Promise.all(groups.map(([id, applies, check]) => (applies ? attempt(`${id}:${profile}`, check) : [])))
  ).flat();
}

async function checkAll(desired: DesiredState, probe: boolean): Promise<Check[]> {
  const { root } = desired.machine;
  const checks = await attempt("drift", () => checkDrift(desired));
  const readable: string[] = [];
  for (const profile of profilesOf(root)) {
    const faults = await attempt(`files:${profile}`, () => {
      for (const read of [readHermesConfig, readEnvFile, readCronJobs]) read(profileHome(root, profile));
      return [];
    });
    if (faults.length === 0) readable.push(profile);
    checks.push(...(faults.length > 0 ? faults : await checkProfile(desired, profile)));
  }
  const named = Object.keys(desired.host.manifest.profiles);
  const absent = "It does not exist. Supply what `hermes-action host plan` lists as missing, and apply.";
  for (const profile of named) if (!profilesOf(root).includes(profile)) checks.push(fail(`profile:${profile}`, absent));
  const managed = named.filter((name) => readable.includes(name));
  const groups: Record<string, () => Checks | Promise<Checks>> = {
    banned: () => checkBanned(desired, readable),
    tokens: () => checkTokens(desired, readable),
    "allow-lists": () => checkAllowLists(desired, readable),
    "allow-gates": () => checkAllowGates(desired),
    memory: () => checkMemory(desired, readable),
    web: () => checkWeb(desired, managed),
    vault: () => checkVault(desired),
    services: () => checkServices(desired),
    system: () => checkSystem(desired),
    tailscale: () => checkTailscale(desired),
    probe: () => (probe ? probeFallbacks(desired, managed) : []),
  };
  for (const [id, check] of Object.entries(groups)) checks.push(...(await attempt(id, check)));
  return checks;
}

/** The commissioning checklist. It changes nothing, and calls a model only with `probe`. */
export function verifyHost(options: HostOptions, { probe }: { probe: boolean }): Promise<Check[]> {
  return attempt("manifest", async () => checkAll(await openDesiredState(options), probe));
}
