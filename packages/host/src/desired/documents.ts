// The souls and skills that lie beside the manifest.
import { type Dirent, existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { filesUnder, readTextFile } from "@hermes-action/base";
import type { KeyPath } from "@hermes-action/config";
import { installedSkills, isDirectory, profileHome, readBytes, SOUL, soulFault } from "@hermes-action/runtime/home";
import type { Profile } from "../manifest/schema.js";
import { contentOf } from "../resources/files.js";
import type { DesiredState } from "./state.js";

const MAX_TEXT_BYTES = 256 * 1024;
const MAX_SKILL_FILES = 500;

/** As Hermes needs it, however it was saved: UTF-8, with no byte-order mark or CR for its scanners to trip on. */
function readDocument(desired: DesiredState, path: string, key: KeyPath): string | undefined {
  const file = readTextFile(path, MAX_TEXT_BYTES);
  if (file.ok) return file.text.replace(/\r\n?/g, "\n");
  desired.refuse(key, `${path} cannot be read: ${file.reason}. It must be a UTF-8 text file.`);
  return undefined;
}

export function declareSoul(desired: DesiredState, profile: string, soul: string): void {
  const key = ["profiles", profile, "soul"];
  // Without a shell, a profile cannot read the variable that holds this path.
  const vault = desired.host.config.vault?.path ?? "not set up yet";
  const colleagues = Object.keys(desired.host.manifest.profiles).filter((name) => name !== profile);
  const text = readDocument(desired, desired.resolve(soul), key)
    ?.replaceAll("{colleagues}", colleagues.join(", ") || "none")
    .replaceAll("{vault}", () => vault);
  const fault = text !== undefined && soulFault(text);
  if (fault) desired.refuse(key, `${soul} ${fault}.`);
  desired.add({ kind: "file", profile, name: SOUL }, text);
}

const belongsToSkill = (entry: Dirent): boolean =>
  !/^(\.|__pycache__$|node_modules$)/.test(entry.name) &&
  (entry.isDirectory() || entry.isFile() || entry.name === "SKILL.md");

function declareSkillDirectory(desired: DesiredState, profile: string, skill: string): void {
  const [source, key] = [desired.resolve(skill), ["profiles", profile, "skills"]];
  const files = existsSync(join(source, "SKILL.md")) ? [...filesUnder(source, belongsToSkill)].sort() : [];
  if (files.length === 0 || files.length > MAX_SKILL_FILES) {
    desired.refuse(key, `${source} must be a directory with a SKILL.md, and at most ${MAX_SKILL_FILES} files.`);
    return;
  }
  for (const path of files) {
    const content =
      basename(path) === "SKILL.md" ? readDocument(desired, path, key) : contentOf(readBytes(path) ?? Buffer.of());
    desired.add(
      { kind: "file", profile, name: join("skills", "host", basename(source), relative(source, path)) },
      content,
    );
  }
}

/** The skills that a profile relies on, and that neither it has nor the manifest brings. */
export function absentSkills({ machine, host }: DesiredState, name: string, profile: Profile): string[] {
  const { skills = [], cron = [], curator } = profile;
  const presets = Object.values(host.config.presets).filter((preset) => preset.profile === name);
  const installed = installedSkills(profileHome(machine.root, name));
  const brought = skills.filter((skill) => skill.includes("/")).map((skill) => basename(skill));
  const used = [...skills, ...[...cron, ...presets].flatMap((user) => user.skills ?? []), ...(curator?.pins ?? [])].map(
    (skill) => basename(skill),
  );
  return [...new Set(used)].filter((skill) => !installed.has(skill) && !brought.includes(skill));
}

export function declareSkills(desired: DesiredState, name: string, profile: Profile): void {
  for (const tap of profile.taps ?? []) desired.add({ kind: "tap", profile: name, name: tap }, true);
  for (const skill of profile.skills ?? []) {
    if (/^[./~]/.test(skill)) declareSkillDirectory(desired, name, skill);
    else if (skill.includes("/")) desired.add({ kind: "hub-skill", profile: name, name: skill }, true);
  }
  for (const pin of profile.curator?.pins ?? []) desired.add({ kind: "pin", profile: name, name: pin }, true);
  const { root } = desired.machine;
  // A new profile gets Hermes' bundled skills, which cannot be listed before.
  const absent = isDirectory(profileHome(root, name)) ? absentSkills(desired, name, profile) : [];
  if (absent.length > 0) desired.notices.add(`The profile ${name} lacks the skill(s) ${absent.join(", ")}.`);
}
