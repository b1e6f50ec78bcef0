import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { isRecord, readRegularFile } from "@hermes-action/base";
import { valueAt } from "./config-file.js";
import { readJson } from "./files.js";
import { isDirectory } from "./layout.js";

const MAX_DEPTH = 4;

function* skillDirectories(directory: string, depth: number): Generator<string> {
  if (existsSync(join(directory, "SKILL.md"))) yield directory;
  else if (depth < MAX_DEPTH && isDirectory(directory)) {
    for (const name of readdirSync(directory).sort())
      if (!name.startsWith(".")) yield* skillDirectories(join(directory, name), depth + 1);
  }
}

/** A profile's skills, under the name of their directory and the one in their front matter, with their directory. */
export function installedSkills(home: string): Map<string, string> {
  return new Map(
    [...skillDirectories(join(home, "skills"), 0)].flatMap((directory) => {
      const start = readRegularFile(join(directory, "SKILL.md"), 4096);
      const stated = start.ok ? /^name: *["']?([\w.-]+)/m.exec(start.bytes.toString())?.[1] : undefined;
      return [basename(directory), stated ?? basename(directory)].map((name) => [name, directory] as const);
    }),
  );
}

const skillsFile = (home: string, name: string): Record<string, unknown> => readJson(join(home, "skills", name)) ?? {};

/** The repositories that a profile takes skills from. */
export function tapsOf(home: string): unknown[] {
  return [skillsFile(home, ".hub/taps.json").taps].flat().map((tap) => valueAt(tap, ["repo"]));
}

/** The name under which a skill of the hub is installed. */
export function hubSkillName(home: string, id: string): string | undefined {
  const { installed } = skillsFile(home, ".hub/lock.json");
  // Hermes puts the name of the source that answered in front of some ids.
  const hasId = ([, entry]: [string, unknown]): boolean => `/${valueAt(entry, ["identifier"])}`.endsWith(`/${id}`);
  return Object.entries(isRecord(installed) ? installed : {}).find(hasId)?.[0];
}

export function isPinned(home: string, skill: string): boolean {
  return Boolean(valueAt(skillsFile(home, ".usage.json"), [skill, "pinned"]));
}
