import { realpathSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  type Env,
  ensurePrivateDirectory,
  readJsonObject,
  sha256,
  stateDirectory,
  writeFileAtomic,
} from "@hermes-action/base";
import type { ConfigFile } from "./layer.js";

/** Only the directory is resolved: a link to a trusted file must not borrow its trust, as paths in it would move. */
function canonical(path: string): string {
  return join(realpathSync(dirname(path)), basename(path));
}

/** One record per project, so that two processes never have to merge their writes. */
function recordPath(path: string, env: Env): string {
  return join(stateDirectory(env), "trust", `${sha256(canonical(path))}.json`);
}

export function isTrusted(file: ConfigFile, env: Env): boolean {
  const record = readJsonObject(recordPath(file.path, env), 64 * 1024);
  return record?.version === 1 && record.sha256 === file.fingerprint;
}

export function grantTrust(file: ConfigFile, env: Env): void {
  const path = recordPath(file.path, env);
  ensurePrivateDirectory(stateDirectory(env));
  ensurePrivateDirectory(dirname(path));
  writeFileAtomic(path, `${JSON.stringify({ version: 1, path: canonical(file.path), sha256: file.fingerprint })}\n`);
}

export function revokeTrust(projectFile: string, env: Env): void {
  rmSync(recordPath(projectFile, env), { force: true });
}
