import { existsSync } from "node:fs";
import { join } from "node:path";
import { BridgeError, resolveUserPath, stateDirectory } from "@hermes-action/base";
import { DEFAULTS } from "@hermes-action/config";
import type { Client } from "@hermes-action/core/internal";
import { type HostSource, manifestPath } from "@hermes-action/host";
import * as v from "valibot";
import { bareSite, clientFor, type Site } from "../site.js";
import { readStored, writeStored } from "../stored.js";

const shape = v.object({
  manifest: v.string(),
  alerts: v.object({
    channels: v.optional(v.array(v.picklist(["telegram", "slack"]))),
    interval: v.optional(v.number()),
  }),
  /** The config's sections for the channels. They hold names of secrets, never values. */
  config: v.record(v.string(), v.unknown()),
});

const pathIn = (state: string): string => join(state, "watch-channels.json");

/** Keeps the way to the owner, for a start at which the manifest or the config is broken. */
export function keepLifeline({ state, path, manifest, config: { telegram, slack, secrets } }: Site): void {
  const { channels, interval } = manifest.alerts ?? {};
  const lifeline = { manifest: path, alerts: { channels, interval }, config: { telegram, slack, secrets } };
  try {
    if (JSON.stringify(recall(state)) !== JSON.stringify(lifeline)) writeStored(pathIn(state), lifeline);
  } catch {
    // A newer file stays as it is, and a full disk has an alert of its own.
  }
}

function recall(state: string): v.InferOutput<typeof shape> | undefined {
  try {
    return readStored(pathIn(state), shape, "");
  } catch (error) {
    if (error instanceof BridgeError && error.code === "store_corrupt") return undefined;
    throw error;
  }
}

/** Just enough of a host to send an alert from. Undefined where there has never been a manifest. */
export function byLifeline(source: HostSource): { site: Site; client: Client } | undefined {
  const { cwd, env, configPath } = source;
  const path = manifestPath(source);
  const kept = [recall(stateDirectory(env))].find((one) => one?.manifest === path);
  if (!kept && !existsSync(path)) return undefined;
  const site = bareSite(source, { ...DEFAULTS, ...kept?.config }, configPath && resolveUserPath(configPath, cwd, env));
  site.manifest.alerts = kept?.alerts;
  return { site, client: clientFor({ env, configPath: undefined }, "watchdog") };
}
