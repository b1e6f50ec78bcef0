import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Env, homeDirectory, isInside, readRegularFile, unlessFaulty } from "@hermes-action/base";

export const DEFAULT_PROFILE = "default";

const usualHome = (env: Env): string => join(homeDirectory(env), ".hermes");

export function hermesHome(env: Env): string {
  return env.HERMES_HOME || usualHome(env);
}

/**
 * The profile that Hermes would choose now if it were given none. It is undefined for a home inside ~/.hermes that
 * is no profile: that has no name, since Hermes would take "default" for ~/.hermes itself.
 */
export function activeProfile(env: Env): string | undefined {
  const home = resolve(hermesHome(env));
  if (basename(dirname(home)) === "profiles") return basename(home);
  const root = isInside(usualHome(env), home) ? usualHome(env) : home;
  const sticky = readRegularFile(join(root, "active_profile"), 1024);
  const name = (sticky.ok && sticky.bytes.toString().trim().toLowerCase()) || DEFAULT_PROFILE;
  return name === DEFAULT_PROFILE && root !== home ? undefined : name;
}

/** Also from inside a profile, where HERMES_HOME names that profile's directory. */
export function hermesRoot(env: Env): string {
  const home = resolve(hermesHome(env));
  return basename(dirname(home)) === "profiles" ? dirname(dirname(home)) : home;
}

/** Every profile of this Hermes by name, with its directory. */
export function profileHomes(env: Env): Map<string, string> {
  const root = hermesRoot(env);
  const directory = join(root, "profiles");
  const named = existsSync(directory) ? readdirSync(directory).filter((name) => !name.startsWith(".")) : [];
  return new Map([[DEFAULT_PROFILE, root], ...named.map((name) => [name, join(directory, name)] as const)]);
}

export function profileHome(root: string, profile: string): string {
  return profile === DEFAULT_PROFILE ? root : join(root, "profiles", profile);
}

export const isDirectory = (path: string): boolean => unlessFaulty(() => statSync(path).isDirectory()) ?? false;

/** The profiles that exist, managed or not. */
export function profilesOf(root: string): string[] {
  return [...profileHomes({ HERMES_HOME: root })].flatMap(([name, home]) => (isDirectory(home) ? name : []));
}

/** The same, but if the folder of profiles cannot be listed, the root is still reached. */
export const reachableProfiles = (root: string): string[] => unlessFaulty(() => profilesOf(root)) ?? [DEFAULT_PROFILE];

/** Where a run's Hermes has its files. Without a profile, that is the active one's directory. */
export function homeFor(env: Env, profile = activeProfile(env)): string {
  return profile === undefined ? hermesHome(env) : profileHome(hermesRoot(env), profile);
}

/** Our plugin knows this path too. */
export const limitsPath = (root: string): string => join(root, ".hermes-action", "limits.json");
