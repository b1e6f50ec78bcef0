import { statSync } from "node:fs";
import { join } from "node:path";
import { profileHomes } from "@hermes-action/runtime";

export { hermesRoot } from "@hermes-action/runtime";

export const DEFAULT_PROFILE = "default";

export function profileHome(root: string, profile: string): string {
  return profile === DEFAULT_PROFILE ? root : join(root, "profiles", profile);
}

export function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The profiles that exist, managed or not. */
export function profilesOf(root: string): string[] {
  return [...profileHomes({ HERMES_HOME: root })].flatMap(([name, home]) => (isDirectory(home) ? name : []));
}
