import { dirname, join } from "node:path";
import { type Env, readJsonObject, removeIfEmpty, sha256, stateDirectory } from "@hermes-action/base";
import type { Transaction } from "./transaction.js";

/** What an install did at one path, so that it can be recognised and undone exactly. It holds none of the user's text. */
interface InstallRecord {
  /** The directories that it made, innermost first. */
  directories?: string[];
  /** The MCP entry that it wrote. */
  entry?: unknown;
  /** The characters that it added to a JSON file: all of them, if it made the file. */
  inserted?: string;
}

const recordPath = (path: string, env: Env): string => join(stateDirectory(env), "installs", `${sha256(path)}.json`);

export function readInstallRecord(path: string, env: Env): InstallRecord {
  const stored = readJsonObject(recordPath(path, env), 256 * 1024);
  return stored?.version === 1 ? stored : {};
}

export function saveInstallRecord(transaction: Transaction, path: string, env: Env, record: InstallRecord = {}): void {
  const directories = [
    ...new Set([...transaction.directoriesMadeFor(path), ...(readInstallRecord(path, env).directories ?? [])]),
  ];
  const place = recordPath(path, env);
  transaction.makeDirectory(dirname(place), 0o700);
  transaction.write(place, Buffer.from(JSON.stringify({ version: 1, path, ...record, directories })), 0o600);
}

/** Also removes the directories that the install made, if nothing else has moved in. */
export function removeInstallRecord(transaction: Transaction, path: string, env: Env): void {
  const { directories = [] } = readInstallRecord(path, env);
  transaction.remove(recordPath(path, env));
  removeIfEmpty([...directories, dirname(recordPath(path, env))]);
}
