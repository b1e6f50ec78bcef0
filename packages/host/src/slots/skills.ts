import { join } from "node:path";
import { isRecord } from "@hermes-action/base";
import { valueAt } from "../hermes/config-file.js";
import { readJson } from "../hermes/files.js";
import { profileHome } from "../hermes/layout.js";
import type { Machine } from "../machine/machine.js";
import type { Address, Slot } from "./slot.js";

const DOWNLOAD_TIMEOUT_MS = 300_000;

const skillsFile = ({ root }: Machine, profile: string, name: string): Record<string, unknown> =>
  readJson(join(profileHome(root, profile), "skills", name)) ?? {};

const presence = (target: string, isThere: () => unknown, write: Slot["write"]): Slot => ({
  target,
  read: () => (isThere() ? true : undefined),
  write,
  show: () => "",
});

export function tapSlot(machine: Machine, { profile, name }: Address): Slot {
  return presence(
    `${profile}: tap ${name}`,
    () =>
      [skillsFile(machine, profile, ".hub/taps.json").taps].flat().some((tap) => isRecord(tap) && tap.repo === name),
    (wanted) => machine.hermes(profile, ["skills", "tap", wanted ? "add" : "remove", name]),
  );
}

export function hubSkillSlot(machine: Machine, { profile, name }: Address): Slot {
  const installedAs = (): string | undefined => {
    const { installed } = skillsFile(machine, profile, ".hub/lock.json");
    // Hermes puts the name of the source that answered in front of some ids.
    const isOurs = ([, entry]: [string, unknown]): boolean =>
      [`/${valueAt(entry, ["identifier"])}`].some((id) => id.endsWith(`/${name}`));
    return Object.entries(isRecord(installed) ? installed : {}).find(isOurs)?.[0];
  };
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
    () => valueAt(skillsFile(machine, profile, ".usage.json"), [name, "pinned"]),
    (wanted) => machine.hermes(profile, ["curator", wanted ? "pin" : "unpin", name]),
  );
}
