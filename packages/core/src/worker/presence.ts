// How workers of different releases find each other. Every release must keep to these names and fields.
import { statSync } from "node:fs";
import { join } from "node:path";
import { readJsonObject, VERSION, writeFileAtomic } from "@hermes-action/base";
import { programPath } from "../programs/path.mjs";

export const workerScript = (): string => programPath("worker-main");
const presencePath = (directory: string): string => join(directory, "worker.json");
const retirementPath = (directory: string): string => join(directory, "worker.retire");

/** Installs from git share a version, and the files that an earlier one would go on to load are gone. */
const installedAt = statSync(workerScript(), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// An install writes many files, and a successor must find them all.
const SETTLE_MS = 2000;

/** Whether another install has taken the place of this process's own files. */
export function isReplaced(): boolean {
  const script = statSync(workerScript(), { throwIfNoEntry: false });
  return script !== undefined && script.mtimeMs !== installedAt && Date.now() - script.ctimeMs > SETTLE_MS;
}

const read = (path: string): Record<string, unknown> | undefined => readJsonObject(path, 4096);

export function announceWorker(directory: string, id: string): void {
  writeFileAtomic(presencePath(directory), JSON.stringify({ id, pid: process.pid, version: VERSION, installedAt }));
}

/** The id of the last worker to take the lock. */
export function lastWorker(directory: string): string | undefined {
  const id = read(presencePath(directory))?.id;
  return typeof id === "string" ? id : undefined;
}

/** The same, if it is of an older release, or an earlier install of this one. */
export function olderWorker(directory: string): string | undefined {
  const { id, version, ...other } = read(presencePath(directory)) ?? {};
  const isOlder =
    version === VERSION
      ? Number(other.installedAt) < installedAt
      : String(version).localeCompare(VERSION, "en", { numeric: true }) < 0;
  return typeof id === "string" && isOlder ? id : undefined;
}

export function askToRetire(directory: string, id: string): void {
  writeFileAtomic(retirementPath(directory), JSON.stringify({ id }));
}

export function isAskedToRetire(directory: string, id: string): boolean {
  return read(retirementPath(directory))?.id === id;
}
