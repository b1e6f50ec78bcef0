import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { invalidRequest, messageOf } from "@hermes-action/base";

export const TEMPLATE = join(import.meta.dirname, "templates", "host");

export interface Written {
  path: string;
  /** A file that exists is kept as it is. */
  action: "created" | "kept";
}

export function initHost(directory: string): Written[] {
  const names = [
    "host.yaml",
    "config.yaml",
    ...readdirSync(join(TEMPLATE, "souls")).map((soul) => join("souls", soul)),
    ...readdirSync(join(TEMPLATE, "skills")).map((skill) => join("skills", skill, "SKILL.md")),
  ];
  return names.map((name) => {
    const content = readFileSync(join(TEMPLATE, name));
    const path = join(directory, name);
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      if (lstatSync(path, { throwIfNoEntry: false })) return { path, action: "kept" };
      writeFileSync(path, content, { flag: "wx" });
      return { path, action: "created" };
    } catch (error) {
      throw invalidRequest(`${path} cannot be written: ${messageOf(error)}`, "Name another directory with --dir.");
    }
  });
}
