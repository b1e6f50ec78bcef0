// Hermes' own stop. From 0.20 a file named ESTOP in a profile's home keeps new cron, kanban and chat turns from starting.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJsonObject } from "@hermes-action/base";
import { profileHome, reachableProfiles } from "./layout.js";

const pathsIn = (root: string): string[] =>
  reachableProfiles(root).map((profile) => join(profileHome(root, profile), "ESTOP"));

/** The first of any profile of this Hermes. An empty file counts too. */
export function findEstop(root: string): { path: string; reason?: string } | undefined {
  const path = pathsIn(root).find((one) => existsSync(one));
  if (!path) return undefined;
  const reason = readJsonObject(path, 65_536)?.reason;
  return { path, reason: typeof reason === "string" && reason ? reason.slice(0, 500) : undefined };
}

/** Hermes shows the reason to whoever writes to its bots, so it holds none of the owner's words. */
export function setEstop(root: string): void {
  const text = JSON.stringify({ engaged_at: new Date().toISOString(), reason: "by hermes-action" }, null, 2);
  for (const path of pathsIn(root)) if (!existsSync(path)) writeFileSync(path, `${text}\n`);
}

export function clearEstop(root: string): void {
  for (const path of pathsIn(root)) rmSync(path, { force: true, recursive: true });
}
