import { statSync } from "node:fs";
import { userInfo } from "node:os";
import { resolve } from "node:path";
import { BridgeError, type Channel, type Env, stateDirectory } from "@hermes-action/base";
import {
  type ConfigInput,
  type LoadedConfig,
  loadConfig,
  readSecrets,
  secretNames,
  secretsPath,
} from "@hermes-action/config";
import type { Consent } from "@hermes-action/jobs";
import { HermesCli, hermesEnvironment, type Runtime } from "@hermes-action/runtime";

export interface BridgeOptions {
  /** Where config and context are looked for, and where Hermes runs. Default: the process's directory. */
  cwd?: string;
  /** A config file that replaces the user's and the project's. */
  configPath?: string;
  /** Config as data, with the keys of the YAML. It replaces both files, and lies over `configPath`. */
  config?: ConfigInput;
  /** Used in place of `process.env`. */
  env?: Env;
  /** Used in place of the Hermes command line. */
  runtime?: Runtime;
}

/** A model that calls through MCP. It is not the operator: it reads, sees and runs less. */
export interface Agent {
  transport: "mcp-stdio" | "mcp-http";
  /** Without one, it is the local user. */
  principal?: string;
  /** The directories that the client has opened. */
  roots?(): Promise<string[]>;
  /** Variables that hold the server's own tokens. */
  secretNames?: readonly string[];
}

/** What a host does by itself. */
export type Errand = "watchdog" | "inbox" | "improve";

/** Who is calling, as the frontend vouches. */
export type Caller = { transport: "cli" | "library" | "gate" | "telegram" | Errand } | Agent;

export function isAgent(caller: Caller): caller is Agent {
  return caller.transport.startsWith("mcp-");
}

/** What every stage needs to know about one caller. */
export interface Scope extends LoadedConfig {
  cwd: string;
  env: Env;
  caller: Caller;
  principal: string;
  /** Set where the caller may see only this principal's jobs and approvals. */
  visibleTo?: string;
  /** The channel of the caller's decisions. */
  channel: Channel;
  /** Variables that never reach Hermes. */
  ownSecrets: string[];
  /** Where this config came from, so that it can be read again when an approval is decided. */
  policySource: Consent["policy"];
  injectedRuntime?: Runtime;
  /** Aborts when the bridge is closed. */
  closing: AbortSignal;
}

function localPrincipal(): string {
  try {
    return `local:${userInfo().username}`;
  } catch {
    // A container's user often has no name.
    return `local:${process.getuid?.()}`;
  }
}

export function openScope(options: BridgeOptions, caller: Caller, closing: AbortSignal): Scope {
  const { cwd: statedCwd = process.cwd(), env = process.env, configPath, config, runtime, ...unknown } = options;
  const [stray] = Object.keys(unknown);
  if (stray) {
    throw new BridgeError(
      "invalid_request",
      `The option "${stray}" is unknown.`,
      "Use cwd, configPath, config, env or runtime.",
    );
  }
  const cwd = resolve(statedCwd);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new BridgeError("invalid_request", `${cwd} is not a directory.`, "Pass an existing directory as cwd.");
  }
  const loaded = loadConfig({ cwd, env, configPath, config });
  const agent = isAgent(caller) ? caller : undefined;
  const principal = agent?.principal ?? localPrincipal();
  const stated = configPath === undefined ? undefined : loaded.files[0];
  const policySource = stated ? { configPath: stated } : config === undefined ? "discovered" : "inline";
  return {
    ...loaded,
    closing,
    policySource,
    cwd,
    env: { ...env },
    caller,
    principal,
    visibleTo: agent && principal,
    channel: agent ? "form" : "local",
    ownSecrets: [...secretNames(loaded.config), ...(agent?.secretNames ?? [])],
    injectedRuntime: runtime,
  };
}

/** Hermes' environment for a run in the caller's own process. */
export function directEnvironment({ config, env, ownSecrets }: Scope, depth: number): Env {
  const secrets = readSecrets(secretsPath(config, env));
  return hermesEnvironment({ env, secrets, ownSecrets, passEnv: config.runtime.pass_env, depth });
}

export function runtimeOf(scope: Scope, env: Env): Runtime {
  const { command } = scope.config.runtime;
  return scope.injectedRuntime ?? new HermesCli({ command, env, stateDirectory: stateDirectory(scope.env) });
}
