import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { type Env, isInside, isRecord, parseJsonObject, removeIfEmpty, sha256 } from "@hermes-action/base";
import { SKILL } from "../content.js";
import { openTextFile } from "../edit/text-file.js";
import { removeInstallRecord, saveInstallRecord } from "../install-records.js";
import { Conflict, type Outcome } from "../step.js";

const SKILL_FILE = "SKILL.md";
const MANIFEST = ".hermes-action-managed.json";

const hashOf = (text: string): string => sha256(text).slice(0, 16);

interface SkillState {
  /** "outdated" is an untouched install of another version, or of hermes-action-bridge. "copy" is our text, put there by hand. */
  state: "absent" | "current" | "outdated" | "edited" | "copy" | "foreign";
  /** The files that the manifest claims. */
  files: string[];
}

export function inspectSkill(directory: string): SkillState {
  // We make no links. A cloned repository could bring one that leads to any file of the user's.
  const isPlain = (name: string): boolean =>
    !existsSync(join(directory, name)) || realpathSync(join(directory, name)) === join(realpathSync(directory), name);
  if (![SKILL_FILE, MANIFEST].every(isPlain)) return { state: "foreign", files: [] };

  // Git may have changed the line ends of a project's skill, which is no edit.
  const read = (name: string): string | undefined => openTextFile(join(directory, name)).text?.replaceAll("\r\n", "\n");
  const skill = read(SKILL_FILE);
  const { files: hashes } = parseJsonObject(read(MANIFEST) ?? "") ?? {};
  if (!isRecord(hashes) || !Object.hasOwn(hashes, SKILL_FILE)) {
    return { state: skill === undefined ? "absent" : skill === SKILL ? "copy" : "foreign", files: [] };
  }
  const files = Object.keys(hashes).filter(
    (name) => name !== "" && isInside(directory, join(directory, name)) && isPlain(name),
  );
  const isEdited = (name: string): boolean => {
    const text = read(name);
    return text !== undefined && hashOf(text) !== hashes[name];
  };
  return { state: files.some(isEdited) ? "edited" : skill === SKILL ? "current" : "outdated", files };
}

export function installSkill(
  directory: string,
  env: Env,
  { force, version }: { force: boolean; version: string },
): Outcome {
  const { state, files } = inspectSkill(directory);
  if (state === "current" || state === "copy") return { action: "unchanged" };
  const forced = state === "edited" || state === "foreign";
  if (forced && !force) {
    throw new Conflict(
      `${state === "edited" ? "The skill has been edited" : "Another skill has this name"}. Move it away, or replace it with --force.`,
    );
  }
  return {
    action: state === "absent" ? "created" : "updated",
    ...(forced && { forced }),
    apply(transaction) {
      for (const name of files) if (name !== SKILL_FILE) transaction.remove(join(directory, name));
      transaction.replace(join(directory, SKILL_FILE), Buffer.from(SKILL));
      const manifest = { version, files: { [SKILL_FILE]: hashOf(SKILL) } };
      transaction.replace(join(directory, MANIFEST), Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
      saveInstallRecord(transaction, directory, env);
    },
  };
}

export function uninstallSkill(directory: string, env: Env, { force }: { force: boolean }): Outcome {
  const { state, files } = inspectSkill(directory);
  if (state === "absent") return { action: "unchanged" };
  if (state === "foreign" || state === "copy") return { action: "unchanged", detail: "It is not ours." };
  if (state === "edited" && !force)
    throw new Conflict("The skill has been edited. Remove it all the same with --force.");
  return {
    action: "removed",
    ...(state === "edited" && { forced: true }),
    apply(transaction) {
      for (const name of [...files, MANIFEST]) transaction.remove(join(directory, name));
      removeIfEmpty([directory]);
      removeInstallRecord(transaction, directory, env);
    },
  };
}
