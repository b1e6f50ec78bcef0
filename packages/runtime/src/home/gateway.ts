import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isRecord, readJsonObject, systemCode } from "@hermes-action/base";
import { readHermesConfig, valueAt } from "./config-file.js";
import { DEFAULT_PROFILE, profileHome, reachableProfiles } from "./layout.js";
import { confirmedStart, forgetPid, isPidReused } from "./pid-reuse.js";

/** The ticker runs every minute; a long job can hold one tick up. */
export const TICK_OVERDUE_MS = 5 * 60_000;
/** Hermes quotes a token that Telegram has rejected, which may be a working one with a slip in it. */
const A_BOT_TOKEN = /(?<=The token `)[^`]+|\d{1,20}:[\w-]{20,}/g;
const MAX_STATUS_BYTES = 1024 * 1024;

export interface Gateway {
  /** The profile whose gateway this is. One that serves them all is mostly `default`'s. */
  owner: string;
  /** Only while that process lives. Hermes' own state file goes on saying "running". */
  pid?: number;
  /** In epoch milliseconds. */
  startedAt?: number;
  /** Hermes' gateway_state.json. */
  state: Record<string, unknown>;
}

export interface PlatformState {
  /** Such as `connected`. */
  state: string;
  /** Hermes' words for a fault. */
  error?: string;
  /** In epoch milliseconds. NaN if Hermes does not say. */
  updatedAt: number;
}

const statePath = (home: string): string => join(home, "gateway_state.json");

export const gatewayPidPath = (home: string): string => join(home, "gateway.pid");

export const gatewayLog = (root: string, profile: string): string =>
  join(profileHome(root, profile), "logs", "gateway.log");

/** Hermes leaves this mark when launchd would not take its gateway, and it started a plain process instead. */
export const runsOutsideLaunchd = (home: string): boolean => existsSync(join(home, ".gateway-launchd-unsupported"));

const modifiedAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** A power cut can leave one of these empty. Hermes writes them anew as it starts. */
const readStatus = (path: string): Record<string, unknown> => readJsonObject(path, MAX_STATUS_BYTES) ?? {};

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

/** Other commands of Hermes' write the state file too, and leave their own pid in it. */
const isOfRunningGateway = ({ gateway_state: state, argv }: Record<string, unknown>): boolean =>
  typeof state === "string" && !/^(stopped|startup_failed)$/.test(state) && /gateway/.test(String(argv));

function ownGateway(root: string, owner: string): Gateway {
  const home = profileHome(root, owner);
  const { pid, start_time: recordedStart } = readStatus(gatewayPidPath(home));
  const startedAt = modifiedAt(gatewayPidPath(home));
  const state = readStatus(statePath(home));
  if (lives(pid) && startedAt !== undefined && !isPidReused(pid, recordedStart, startedAt))
    return { owner, state, pid, startedAt };
  forgetPid(pid);
  // Under a service manager, a gateway can be left without its pid file. The state file may be another machine's.
  const writer = state.pid;
  if (!isOfRunningGateway(state) || !lives(writer)) return { owner, state };
  const since = confirmedStart(writer, state.start_time);
  return since === undefined ? { owner, state } : { owner, state, pid: writer, startedAt: since };
}

function servedBy(root: string, owner: string): unknown[] {
  const served = readStatus(statePath(profileHome(root, owner))).served_profiles;
  return Array.isArray(served) ? served : [];
}

/** What Hermes' root config says about one gateway for all profiles, else what its last gateway did. */
export function sharesGateway(root: string): boolean | undefined {
  const { value } = readHermesConfig(root);
  const stated = value.multiplex_profiles ?? valueAt(value, ["gateway", "multiplex_profiles"]);
  if (typeof stated === "boolean") return stated;
  return servedBy(root, DEFAULT_PROFILE).length > 1 ? true : undefined;
}

/** The gateway that serves a profile, in either layout. Any profile may have started a shared one. */
export function gatewayOf(root: string, profile: string): Gateway {
  const own = ownGateway(root, profile);
  if (own.pid !== undefined) return own;
  const sharing = reachableProfiles(root).filter(
    (owner) => owner !== profile && servedBy(root, owner).includes(profile),
  );
  const shared = sharing.map((owner) => ownGateway(root, owner));
  return shared.find(({ pid }) => pid !== undefined) ?? shared.find(({ owner }) => owner === DEFAULT_PROFILE) ?? own;
}

/**
 * A profile's messaging platforms, as the gateway that runs now reports them. A shared one lists another profile's as
 * `coo:telegram`. Undefined if it cannot tell: before 0.20 all profiles wrote to the same entry.
 */
export function platformsOf({ owner, pid, state }: Gateway, profile: string): Map<string, PlatformState> | undefined {
  const entries = Object.entries(isRecord(state.platforms) ? state.platforms : {});
  const isOlder = state.hermes_home === undefined && !entries.some(([key]) => key.includes(":"));
  if (owner !== profile && isOlder) return undefined;
  const platforms = new Map<string, PlatformState>();
  for (const [key, entry] of entries) {
    const [platform = "", whose = owner] = key.split(":").reverse();
    if (whose !== profile || !isRecord(entry) || typeof entry.state !== "string") continue;
    if ((entry.writer_pid ?? pid) !== pid) continue;
    const error = typeof entry.error_message === "string" ? entry.error_message.replace(A_BOT_TOKEN, "***") : undefined;
    platforms.set(platform, { state: entry.state, error, updatedAt: Date.parse(String(entry.updated_at)) });
  }
  return platforms;
}

/** When a profile's cron ticker last ran, in epoch milliseconds. */
export function lastTick(home: string): number | undefined {
  const times = [".tick.lock", "ticker_heartbeat"].flatMap((name) => modifiedAt(join(home, "cron", name)) ?? []);
  return times.length > 0 ? Math.max(...times) : undefined;
}
