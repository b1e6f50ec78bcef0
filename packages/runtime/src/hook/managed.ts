import { join } from "node:path";
import { type Env, isRecord, parseJsonObject, readRegularFile, rememberingLast } from "@hermes-action/base";
import { hermesRoot } from "../home/layout.js";

const MAX_BYTES = 64 * 1024 * 1024;
const parseState = rememberingLast(parseJsonObject);

export const hostStatePath = (root: string): string => join(root, ".hermes-action", "host.json");

/** Whether `host apply` has put a profile behind the gates. A record that cannot be read counts as a yes. */
export function isManaged(env: Env, profile: string): boolean {
  const file = readRegularFile(hostStatePath(hermesRoot(env)), MAX_BYTES);
  if (!file.ok) return !file.missing;
  const claims = parseState(file.bytes.toString())?.claims;
  return !isRecord(claims) || Object.hasOwn(claims, `hook:${profile}:`);
}
