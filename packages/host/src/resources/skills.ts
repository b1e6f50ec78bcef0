import { hubSkillName, isPinned, profileHome, tapsOf } from "@hermes-action/runtime/home";
import type { Machine } from "../machine/machine.js";
import { type Address, presence, type Resource } from "./resource.js";

const DOWNLOAD_TIMEOUT_MS = 300_000;

export function tapResource(machine: Machine, { profile, name }: Address): Resource {
  return presence(
    `${profile}: tap ${name}`,
    () => tapsOf(profileHome(machine.root, profile)).includes(name),
    (wanted) => machine.hermes(profile, ["skills", "tap", wanted ? "add" : "remove", name]),
  );
}

export function hubSkillResource(machine: Machine, { profile, name }: Address): Resource {
  const installedAs = (): string | undefined => hubSkillName(profileHome(machine.root, profile), name);
  return presence(`${profile}: skill ${name}`, installedAs, (wanted) =>
    wanted
      ? // Without --force, so that Hermes' scanner can still refuse it.
        machine.hermes(profile, ["skills", "install", name, "--yes"], { timeoutMs: DOWNLOAD_TIMEOUT_MS })
      : machine.hermes(profile, ["skills", "uninstall", installedAs() ?? name], { input: "y\n" }),
  );
}

export function pinResource(machine: Machine, { profile, name }: Address): Resource {
  return presence(
    `${profile}: pin ${name}`,
    () => isPinned(profileHome(machine.root, profile), name),
    (wanted) => machine.hermes(profile, ["curator", wanted ? "pin" : "unpin", name]),
  );
}
