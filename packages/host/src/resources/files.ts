import { isUtf8 } from "node:buffer";
import { chmodSync, existsSync, rmSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { ancestors, isInside, isRecord, removeIfEmpty, sha256 } from "@hermes-action/base";
import {
  envPath,
  isDirectory,
  isStockSoul,
  profileHome,
  readBytes,
  readEnvFile,
  readText,
  SOUL,
  saveFile,
  withVariable,
} from "@hermes-action/runtime/home";
import type { Machine } from "../machine/machine.js";
import { type Address, MASK, presence, type Resource } from "./resource.js";

export const OWNER_ONLY = "600";
const CREATION_MS = 5000;
const OPEN_VARIABLES =
  /^(TELEGRAM_(ALLOWED_USERS|HOME_CHANNEL)|OBSIDIAN_VAULT_PATH|API_SERVER_(ENABLED|HOST|PORT))$|_INSIDE$/;

/** A file's content as a resource's value. */
export function contentOf(bytes: Buffer): unknown {
  return isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString("base64") };
}

export function profileResource({ root, hermes }: Machine, { profile }: Address): Resource {
  // Never a clone, which would copy a bot token; and no wrapper named `dev` or `pm` on the owner's PATH.
  const create = (): ReturnType<Machine["hermes"]> => hermes("default", ["profile", "create", profile, "--no-alias"]);
  return presence(`${profile}: profile`, () => isDirectory(profileHome(root, profile)), create);
}

/** A whole file in a profile's directory. */
export function fileResource({ root }: Machine, { profile, name }: Address): Resource {
  const home = profileHome(root, profile);
  const path = join(home, name);
  const isScript = name.startsWith("scripts/");
  return {
    target: `${profile}: ${name}`,
    read() {
      const bytes = readBytes(path);
      return bytes && contentOf(bytes);
    },
    write(value) {
      if (value === undefined) {
        rmSync(path, { force: true });
        // The profile's own folders, such as skills/, stay.
        return removeIfEmpty(
          [...ancestors(dirname(path))].filter((folder) => isInside(home, dirname(dirname(folder)))),
        );
      }
      const content = isRecord(value) ? Buffer.from(String(value.base64), "base64") : String(value);
      saveFile(path, content, typeof content === "string" && content.startsWith("#!") ? 0o700 : undefined);
    },
    show: (value) => (isRecord(value) ? `(binary, ${sha256(String(value.base64)).slice(0, 12)})` : String(value)),
    isUserWork: (value) => !isScript && !(name === SOUL && isStockSoul(String(value))),
    isFromCreation: () => statSync(path).mtimeMs < statSync(home).birthtimeMs + CREATION_MS,
    mayDiverge: name.startsWith("skills/"),
  };
}

export function variableResource({ root }: Machine, { profile, name }: Address): Resource {
  const home = profileHome(root, profile);
  const path = envPath(home);
  return {
    target: `${profile}: .env ${name}`,
    read: () => readEnvFile(home).get(name)?.value,
    write: (value) => saveFile(path, withVariable(readText(path) ?? "", name, value as string | undefined), 0o600),
    show: (value) => (OPEN_VARIABLES.test(name) ? String(value) : MASK),
    sharedFile: relative(root, path),
  };
}

/** The permissions of a profile's .env. One that does not exist yet will be made private. */
export function privacyResource({ root }: Machine, { profile }: Address): Resource {
  const path = envPath(profileHome(root, profile));
  return {
    target: `${profile}: .env permissions`,
    read: () => ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0o600) & 0o777).toString(8),
    write: () => chmodSync(path, 0o600),
    show: String,
  };
}

/** Playwright opens no page without its file of logins. Only that it exists is ours: its content is never read. */
export function browserLoginsResource({ root }: Machine, { profile, name }: Address): Resource {
  const path = join(profileHome(root, profile), name);
  const create = (): void => void (existsSync(path) || saveFile(path, '{"cookies": [], "origins": []}\n', 0o600));
  return presence(`${profile}: ${name}, with no login yet`, () => existsSync(path), create);
}
