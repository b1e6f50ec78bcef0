import { chmodSync, copyFileSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { type BridgeError, decodeText, invalidRequest, readWholeFile, suggest } from "@hermes-action/base";
import { installedSkills, profileHome, profilesOf } from "@hermes-action/runtime/home";
import type { Host } from "../host.js";

const MAX_BYTES = 1024 * 1024;
const MAX_DEPTH = 16;

export interface Target {
  skill: string;
  profile: string;
}

export interface Skill extends Target {
  directory: string;
  /** Where its SKILL.md really is, after links. */
  path: string;
  bytes: Buffer;
  text: string;
}

/** Undefined if there is no such file. */
export function readSkillFile(path: string): Buffer | undefined {
  const file = readWholeFile(path, MAX_BYTES);
  if (file.ok) return file.bytes;
  if (file.missing) return undefined;
  throw invalidRequest(`${path} cannot be read: ${file.reason}.`, "Fix that file.");
}

export function findSkill({ root }: Host, { skill, profile }: Target): Skill {
  const missing = (message: string, name: string, names: string[]): BridgeError =>
    invalidRequest(message, names.length > 0 ? suggest(name, names) : "Run: hermes-action host apply");
  if (!profilesOf(root).includes(profile))
    throw missing(`There is no profile "${profile}".`, profile, profilesOf(root));
  const installed = installedSkills(profileHome(root, profile));
  const directory = installed.get(skill);
  const bytes = directory && readSkillFile(join(directory, "SKILL.md"));
  if (!directory || !bytes)
    throw missing(`The profile ${profile} has no skill "${skill}".`, skill, [...installed.keys()]);
  const path = realpathSync(join(directory, "SKILL.md"));
  const decoded = decodeText(bytes);
  if (decoded.ok) return { skill, profile, directory, path, bytes, text: decoded.text };
  throw invalidRequest(`${path} cannot be read: ${decoded.reason}.`, "Save it as UTF-8.");
}

/** Links become files, so that nothing which is written to the copy reaches the original. */
export function copySkill(from: string, to: string, depth = 0): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from).filter((entry) => entry !== ".git")) {
    const [source, target] = [join(from, name), join(to, name)];
    const stats = statSync(source, { throwIfNoEntry: false });
    if (stats?.isDirectory() && depth < MAX_DEPTH) copySkill(source, target, depth + 1);
    if (!stats?.isFile()) continue;
    copyFileSync(source, target);
    chmodSync(target, (stats.mode & 0o777) | 0o600);
  }
}
