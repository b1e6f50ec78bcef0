// How workers of different releases find each other. Every release must keep to these names and fields.
import { join } from "node:path";
import { parseJsonObject, readRegularFile, writeFileAtomic } from "@hermes-action/base";
import { VERSION } from "../version.js";

export const workerLockPath = (directory: string): string => join(directory, "worker.lock");
const presencePath = (directory: string): string => join(directory, "worker.json");
const retirementPath = (directory: string): string => join(directory, "worker.retire");

function read(path: string): Record<string, unknown> | undefined {
  const file = readRegularFile(path, 4096);
  return file.ok ? parseJsonObject(file.bytes.toString()) : undefined;
}

export function announceWorker(directory: string, id: string): void {
  writeFileAtomic(presencePath(directory), JSON.stringify({ id, pid: process.pid, version: VERSION }));
}

/** The id of the last worker to take the lock. */
export function lastWorker(directory: string): string | undefined {
  const id = read(presencePath(directory))?.id;
  return typeof id === "string" ? id : undefined;
}

/** The same, if it is of an older release than this code. */
export function olderWorker(directory: string): string | undefined {
  const { id, version } = read(presencePath(directory)) ?? {};
  // Comparing by locale first loads megabytes of tables.
  if (version === VERSION) return undefined;
  return typeof id === "string" && String(version).localeCompare(VERSION, "en", { numeric: true }) < 0 ? id : undefined;
}

export function askToRetire(directory: string, id: string): void {
  writeFileAtomic(retirementPath(directory), JSON.stringify({ id }));
}

export function isAskedToRetire(directory: string, id: string): boolean {
  return read(retirementPath(directory))?.id === id;
}
