import { basename, join, relative } from "node:path";
import { profileHome, profilesOf } from "./layout.js";

/** The files of a profile that a backup must not lack. */
const VITAL = [
  "config.yaml",
  ".env",
  "auth.json",
  "SOUL.md",
  "state.db",
  "cron/jobs.json",
  "memories/MEMORY.md",
  "memories/USER.md",
];

/** Relative to the root, as a backup names them. They need not exist. */
export const vitalFiles = (root: string): string[] =>
  profilesOf(root).flatMap((profile) => VITAL.map((name) => relative(root, join(profileHome(root, profile), name))));

export const isVitalFile = (name: string): boolean => VITAL.includes(name.replace(/^profiles\/[^/]+\//, ""));

export const isHermesBackup = (names: readonly string[]): boolean =>
  names.some((name) => VITAL.includes(basename(name)));
