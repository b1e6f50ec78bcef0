import { hubSkillName, isPinned, profileHome, tapsOf } from "@hermes-action/runtime/home";
import type { Machine } from "../machine/machine.js";
import type { Address, Slot } from "./slot.js";

const DOWNLOAD_TIMEOUT_MS = 300_000;

const presence = (target: string, isThere: () => unknown, write: Slot["write"]): Slot => ({
  target,
  read: () => (isThere() ? true : undefined),
  write,
  show: () => "",
});

export function tapSlot(machine: Machine, { profile, name }: Address): Slot {
  return presence(
    `${profile}: tap ${name}`,
    () => tapsOf(profileHome(machine.root, profile)).includes(name),
    (wanted) => machine.hermes(profile, ["skills", "tap", wanted ? "add" : "remove", name]),
  );
}

export function hubSkillSlot(machine: Machine, { profile, name }: Address): Slot {
  const installedAs = (): string | undefined => hubSkillName(profileHome(machine.root, profile), name);
  return presence(`${profile}: skill ${name}`, installedAs, (wanted) =>
    wanted
      ? // Without --force, so that Hermes' scanner can still refuse it.
        machine.hermes(profile, ["skills", "install", name, "--yes"], { timeoutMs: DOWNLOAD_TIMEOUT_MS })
      : machine.hermes(profile, ["skills", "uninstall", installedAs() ?? name], { input: "y\n" }),
  );
}

export function pinSlot(machine: Machine, { profile, name }: Address): Slot {
  return presence(
    `${profile}: pin ${name}`,
    () => isPinned(profileHome(machine.root, profile), name),
    (wanted) => machine.hermes(profile, ["curator", wanted ? "pin" : "unpin", name]),
  );
}
