import { existsSync } from "node:fs";
import { type Env, homeDirectory, messageOf, stateDirectory } from "@hermes-action/base";
import { formatPath, loadOwnConfig } from "@hermes-action/config";
import { Client } from "@hermes-action/core/internal";
import { type HostFiles, type HostSource, loadHost, manifestPath } from "@hermes-action/host";
import { hermesRoot, profilesOf } from "@hermes-action/runtime/home";

/** A host as its two files describe it, and where its state lies. */
export interface Host extends HostFiles {
  env: Env;
  /** Hermes' root directory. */
  root: string;
  /** Our state directory. */
  state: string;
}

const placesOf = (env: Env): Pick<Host, "env" | "root" | "state"> => ({
  env,
  root: hermesRoot(env),
  state: stateDirectory(env),
});

export function readHost(source: HostSource): Host {
  return { ...loadHost(source), ...placesOf(source.env) };
}

/** The same for a machine that may have Hermes but no manifest. One that was named must exist. */
export function readHostOrBare(source: HostSource): Host {
  if (source.file !== undefined || existsSync(manifestPath(source))) return readHost(source);
  const { config, files } = loadOwnConfig(source);
  return bareHost(source, config, files[0]);
}

/** With an empty manifest. */
export function bareHost(source: HostSource, config: Host["config"], configPath: string | undefined): Host {
  const path = manifestPath(source);
  return {
    path,
    manifest: { version: 1, defaults: {}, mcp_servers: {}, profiles: {}, services: {} },
    unfinished: [],
    written: () => undefined,
    place: () => path,
    config,
    configPath,
    ...placesOf(source.env),
  };
}

/** Under the host's own config, never a project's, and in a directory that does not depend on who started us. */
export function clientFor(
  { env, configPath }: Pick<Host, "env" | "configPath">,
  via: "watchdog" | "inbox" | "improve",
  label?: string,
): Client {
  // Approvers and the audit log must see that the operator did not ask for this.
  const caller = { id: `host:${via}`, role: "automation", via, label } as const;
  const client = new Client(caller, {
    cwd: homeDirectory(env),
    env,
    ...(configPath ? { configPath } : { config: {} }),
  });
  client.loadConfig();
  return client;
}

/** Those on the machine, managed or not. `fault` says why they cannot be listed. */
export function profilesOnMachine({ root }: Host): { names: string[]; fault?: string } {
  try {
    return { names: profilesOf(root) };
  } catch (error) {
    return { names: ["default"], fault: `Hermes' profiles cannot be listed: ${messageOf(error)}.` };
  }
}

/** Those, and the ones that the manifest names. */
export function profileNames(host: Host): string[] {
  return [...new Set([...profilesOnMachine(host).names, ...Object.keys(host.manifest.profiles)])].sort();
}

/** A sentence that names each TODO under a key of the manifest, if there is one. */
export function unfinishedUnder({ unfinished, place }: Host, ...keys: string[]): string | undefined {
  const marks = unfinished.filter((path) => keys.every((key, index) => path[index] === key));
  if (marks.length === 0) return undefined;
  return `Still marked TODO: ${marks.map((path) => `${formatPath(path)} (${place(path)})`).join(", ")}.`;
}
