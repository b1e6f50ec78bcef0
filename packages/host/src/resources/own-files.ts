// What the manifest puts into files of hermes-action's own.
import { rmSync } from "node:fs";
import { parseJsonObject } from "@hermes-action/base";
import { userConfigPath } from "@hermes-action/config";
import { limitsPath, readText, saveFile } from "@hermes-action/runtime/home";
import type { Machine } from "../machine/machine.js";
import { EditedFile } from "../manifest/edited-file.js";
import type { Address, Resource } from "./resource.js";

export function limitsResource({ root }: Machine): Resource {
  const path = limitsPath(root);
  return {
    target: "limits.json, for the budget and the schedules",
    read() {
      const text = readText(path);
      return text === undefined ? undefined : (parseJsonObject(text) ?? "damaged");
    },
    write: (value) => (value === undefined ? rmSync(path) : saveFile(path, JSON.stringify(value, null, 2))),
    runsByItself: true,
  };
}

/** A top-level key of the user's config.yaml, which is the one that the bot reads. */
export function ownSettingResource({ env }: Machine, { name }: Address): Resource {
  const path = userConfigPath(env);
  const edited = (value: unknown): EditedFile => new EditedFile(path).set([name], value);
  return {
    target: `hermes-action's config.yaml ${name}`,
    read: () => new EditedFile(path).at([name]) ?? undefined,
    validate: edited,
    write: (value) => void edited(value).save(),
  };
}
