import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BridgeError, messageOf } from "@hermes-action/base";
import { CONFIG_YAML } from "./template/config.js";
import { MANIFEST_YAML } from "./template/manifest.js";
import { SKILLS } from "./template/skills.js";
import { SOULS } from "./template/souls.js";

export interface Written {
  path: string;
  /** A file that exists is kept as it is. */
  action: "created" | "kept";
}

export function initHost(directory: string): Written[] {
  const files = [
    ["host.yaml", MANIFEST_YAML],
    ["config.yaml", CONFIG_YAML],
    ...Object.entries(SOULS).map(([profile, soul]) => [join("souls", `${profile}.md`), soul]),
    ...Object.entries(SKILLS).map(([name, { text }]) => [join("skills", name, "SKILL.md"), text]),
  ];
  return files.map(([name = "", content = ""]) => {
    const path = join(directory, name);
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      if (lstatSync(path, { throwIfNoEntry: false })) return { path, action: "kept" };
      writeFileSync(path, content, { flag: "wx" });
      return { path, action: "created" };
    } catch (error) {
      throw new BridgeError(
        "invalid_request",
        `${path} cannot be written: ${messageOf(error)}`,
        "Name another directory with --dir.",
      );
    }
  });
}
