import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isRecord, parseJsonObject, readRegularFile, systemCode } from "@hermes-action/base";
import { readHermesConfig, valueAt } from "./config-file.js";
import { DEFAULT_PROFILE, profileHome } from "./layout.js";
import { forgetPid, isPidReused } from "./pid-reuse.js";

/** The ticker runs every minute; a long job can hold one tick up. */
export const TICK_OVERDUE_MS = 5 * 60_000;
const MAX_STATUS_BYTES = 1024 * 1024;

export interface Gateway {
  /** The profile whose gateway this is: `default` where one gateway serves them all. */
  owner: string;
  /** Only while that process lives. Hermes' own state file goes on saying "running". */
  pid?: number;
  /** When it wrote its pid, in epoch milliseconds. */
  startedAt?: number;
  /** Hermes' gateway_state.json. */
  state: Record<string, unknown>;
}

export const gatewayPidPath = (home: string): string => join(home, "gateway.pid");

export const gatewayLog = (root: string, profile: string): string =>
  join(profileHome(root, profile), "logs", "gateway.log");

/** Hermes leaves this mark when launchd would not take its gateway, and it started a plain process instead. */
export const runsOutsideLaunchd = (home: string): boolean => existsSync(join(home, ".gateway-launchd-unsupported"));

const modifiedAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** A power cut can leave one of these empty. Hermes writes them anew as it starts. */
function readStatus(path: string): Record<string, unknown> {
  const file = readRegularFile(path, MAX_STATUS_BYTES);
  return (file.ok && parseJsonObject(file.bytes.toString())) || {};
}

function lives(pid: unknown): pid is number {
  if (typeof pid !== "number" || !Number.isInteger(pid) || pid < 1) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // Another user's process has taken the number, so it is not the gateway.
    if (systemCode(error) === "ESRCH" || systemCode(error) === "EPERM") return false;
    throw error;
  }
}

function ownGateway(root: string, owner: string): Gateway {
  const home = profileHome(root, owner);
  const { pid, start_time: recordedStart } = readStatus(gatewayPidPath(home));
  const startedAt = modifiedAt(gatewayPidPath(home));
  const state = readStatus(join(home, "gateway_state.json"));
  if (lives(pid) && startedAt !== undefined && !isPidReused(pid, recordedStart, startedAt))
    return { owner, state, pid, startedAt };
  forgetPid(pid);
  return { owner, state };
}

/** What Hermes' root config says about one gateway for all profiles, else what its last gateway did. */
export function sharesGateway(root: string): boolean | undefined {
  const { value } = readHermesConfig(root);
  const stated = value.multiplex_profiles ?? valueAt(value, ["gateway", "multiplex_profiles"]);
  if (typeof stated === "boolean") return stated;
  const served = readStatus(join(root, "gateway_state.json")).served_profiles;
  return Array.isArray(served) && served.length > 1 ? true : undefined;
}

/** The gateway that serves a profile, in either layout. */
export function gatewayOf(root: string, profile: string): Gateway {
  const own = ownGateway(root, profile);
  if (own.pid !== undefined || profile === DEFAULT_PROFILE) return own;
  const served = readStatus(join(root, "gateway_state.json")).served_profiles;
  return Array.isArray(served) && served.includes(profile) ? ownGateway(root, DEFAULT_PROFILE) : own;
}

/** The state of a messaging platform, such as `connected`, with Hermes' words for a fault. */
export function platformState({ state }: Gateway, platform: string): { state: string; error?: string } | undefined {
  const entry = valueAt(state, ["platforms", platform]);
  if (!isRecord(entry) || typeof entry.state !== "string") return undefined;
  return { state: entry.state, ...(typeof entry.error_message === "string" && { error: entry.error_message }) };
}

/** When a profile's cron ticker last ran, in epoch milliseconds. */
export function lastTick(home: string): number | undefined {
  const times = [".tick.lock", "ticker_heartbeat"].flatMap((name) => modifiedAt(join(home, "cron", name)) ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}
