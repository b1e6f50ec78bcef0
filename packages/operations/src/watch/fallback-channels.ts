import { existsSync } from "node:fs";
import { join } from "node:path";
import { readStored, resolveUserPath, stateDirectory, unlessRefused, writeStored } from "@hermes-action/base";
import { DEFAULTS } from "@hermes-action/config";
import type { Client } from "@hermes-action/core/internal";
import { type HostSource, manifestPath } from "@hermes-action/host";
import * as v from "valibot";
import { bareHost, clientFor, type Host } from "../host.js";

const shape = v.object({
  manifest: v.string(),
  alerts: v.object({
    channels: v.optional(v.array(v.picklist(["telegram", "slack"]))),
    interval: v.optional(v.number()),
  }),
  brief: v.optional(v.object({ at: v.string() })),
  /** The config's language, zone and sections for the channels. They hold names of secrets, never values. */
  config: v.record(v.string(), v.unknown()),
});

const pathIn = (state: string): string => join(state, "watch-channels.json");

/** Saves where alerts go, for a start at which the manifest or the config is broken. */
export function saveFallbackChannels({ state, path, manifest, config }: Host): void {
  const { telegram, slack, secrets, language } = config;
  const timezone = manifest.timezone ?? config.timezone;
  const { channels, interval } = manifest.alerts ?? {};
  const fallback = {
    manifest: path,
    alerts: { channels, interval },
    brief: manifest.brief,
    config: { telegram, slack, secrets, language, timezone },
  };
  try {
    if (JSON.stringify(readSaved(state)) !== JSON.stringify(fallback)) writeStored(pathIn(state), fallback);
  } catch {
    // A newer file stays as it is, and a full disk has an alert of its own.
  }
}

function readSaved(state: string): v.InferOutput<typeof shape> | undefined {
  return unlessRefused(["store_corrupt"], () => readStored(pathIn(state), shape, ""));
}

/** Just enough of a host to send an alert from. Undefined where there has never been a manifest. */
export function fallbackHost(source: HostSource): { host: Host; client: Client } | undefined {
  const { cwd, env, configPath } = source;
  const path = manifestPath(source);
  const kept = [readSaved(stateDirectory(env))].find((one) => one?.manifest === path);
  if (!kept && !existsSync(path)) return undefined;
  const host = bareHost(source, { ...DEFAULTS, ...kept?.config }, configPath && resolveUserPath(configPath, cwd, env));
  host.manifest.alerts = kept?.alerts;
  host.manifest.brief = kept?.brief;
  return { host, client: clientFor({ env }, "watchdog") };
}
