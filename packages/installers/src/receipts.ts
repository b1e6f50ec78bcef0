import { dirname, join } from "node:path";
import { type Env, parseJsonObject, readRegularFile, sha256, stateDirectory } from "@hermes-action/base";
import { removeIfEmpty, type Transaction } from "./transaction.js";

/** What an install did at one path, so that it can be recognised and undone exactly. It holds none of the user's text. */
export interface Receipt {
  /** The directories that it made, innermost first. */
  directories?: string[];
  /** The MCP entry that it wrote. */
  entry?: unknown;
  /** The characters that it added to a JSON file: all of them, if it made the file. */
  inserted?: string;
}

const receiptPath = (path: string, env: Env): string => join(stateDirectory(env), "installs", `${sha256(path)}.json`);

export function readReceipt(path: string, env: Env): Receipt {
  const file = readRegularFile(receiptPath(path, env), 256 * 1024);
  const stored = file.ok ? parseJsonObject(file.bytes.toString()) : undefined;
  return stored?.version === 1 ? stored : {};
}

export function keepReceipt(transaction: Transaction, path: string, env: Env, receipt: Receipt = {}): void {
  const directories = [
    ...new Set([...transaction.directoriesMadeFor(path), ...(readReceipt(path, env).directories ?? [])]),
  ];
  const place = receiptPath(path, env);
  transaction.makeDirectory(dirname(place), 0o700);
  transaction.write(place, Buffer.from(JSON.stringify({ version: 1, path, ...receipt, directories })), 0o600);
}

/** Also removes the directories that the install made, if nothing else has moved in. */
export function dropReceipt(transaction: Transaction, path: string, env: Env): void {
  const { directories = [] } = readReceipt(path, env);
  transaction.remove(receiptPath(path, env));
  removeIfEmpty([...directories, dirname(receiptPath(path, env))]);
}
