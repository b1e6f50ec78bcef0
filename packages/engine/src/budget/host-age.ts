import { dirname } from "node:path";
import { momentOf, readJsonObject } from "@hermes-action/base";
import { madeAt } from "@hermes-action/runtime/home";
import { hostStatePath } from "@hermes-action/runtime/hook";

const MAX_BYTES = 64 * 1024 * 1024;

/** Since when there has been a host: as the manifest says, or its first apply, or else the manifest itself. */
export function hostSince(host: { root: string; manifest: string; since?: string; timeZone?: string }): number {
  if (host.since) return momentOf(host.since, "00:00", host.timeZone);
  const path = hostStatePath(host.root);
  const noted = readJsonObject(path, MAX_BYTES)?.createdAt;
  return typeof noted === "number" ? noted : (madeAt(dirname(path)) ?? madeAt(host.manifest) ?? 0);
}
