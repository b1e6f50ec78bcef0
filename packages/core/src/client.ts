// Calls the table of methods for one caller: in this process, or with `url` on another machine.
import { setMaxListeners } from "node:events";
import { statSync } from "node:fs";
import { userInfo } from "node:os";
import { resolve } from "node:path";
import { BridgeError, type Env, RUN_MARKER, type RunEvent, toBridgeError } from "@hermes-action/base";
import { type ConfigInput, type LoadedConfig, loadConfig, secretNames } from "@hermes-action/config";
import type { Caller, ConfigContext, StoreContext } from "@hermes-action/engine/context";
import { parseInput } from "@hermes-action/engine/request";
import type { Store } from "@hermes-action/jobs";
import { isInsideHermes } from "@hermes-action/policy";
import { type Runtime, withJobOfSession } from "@hermes-action/runtime";
import { findMethod, type Input, type MethodName, type Output } from "./methods.js";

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
  /** Another machine's `hermes-action serve`, which then does everything but read context files. */
  url?: string;
  /** A token of that host's. */
  token?: string;
}

export interface ClientOptions extends BridgeOptions, Pick<ConfigContext, "roots"> {
  /** Variables that hold a server's own tokens. */
  secretNames?: readonly string[];
  /** For the worker, which has the store open already. */
  store?: Store;
  /** False skips the look for dead processes and deadlines, for calls that do not depend on it. */
  recovers?: boolean;
}

export interface CallOptions {
  /** Ends a wait, and stops a run in this process. */
  signal?: AbortSignal;
  /** Gets the events of such a run. */
  onEvent?: (event: RunEvent) => void;
}

const CLOSE_AFTER_MS = 50;

function localPrincipal(): string {
  try {
    return `local:${userInfo().username}`;
  } catch {
    // A container's user often has no name.
    return `local:${process.getuid?.()}`;
  }
}

/** What Hermes has started runs as the local user, but it is Hermes who asks. */
function labelOf(id: string, via: Caller["via"], inside: Env | false): string | undefined {
  const way = via.startsWith("mcp-") ? ", through MCP" : "";
  if (!inside) return way ? `a coding agent of ${id}${way}` : undefined;
  const profile = inside.HERMES_ACTION_PROFILE ?? /\/profiles\/([^/]+)\/?$/.exec(inside.HERMES_HOME ?? "")?.[1];
  return `${profile ? `hermes:${profile}` : "Hermes"}${way}`;
}

export class Client {
  readonly #options: ClientOptions;
  readonly #caller: Caller;
  readonly #cwd: string;
  readonly #env: Env;
  readonly #closer = new AbortController();
  readonly #pending = new Set<Promise<unknown>>();
  #loaded?: LoadedConfig;
  #remote?: import("@hermes-action/remote").RemoteCalls;
  #stores?: typeof import("./store.js");

  /** Without an id, the caller is the local user. Whatever Hermes has started is no person, whoever it claims to be. */
  constructor(
    { id = localPrincipal(), role, via, label }: Omit<Caller, "id"> & { id?: string },
    options: ClientOptions = {},
  ) {
    this.#options = options;
    const env = { ...(options.env ?? process.env) };
    // The hook has the gateway's environment, which may name any of its sessions.
    this.#env = role === "hermes" ? env : withJobOfSession(env);
    this.#cwd = resolve(options.cwd ?? process.cwd());
    if (!statSync(this.#cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new BridgeError(
        "invalid_request",
        `${this.#cwd} is not a directory.`,
        "Pass an existing directory as cwd.",
      );
    const isPerson = role === "operator" || role === "approver";
    const isInside = role !== "automation" && isInsideHermes(this.#env);
    this.#caller = {
      id,
      role: isPerson && isInside ? "hermes" : role,
      via,
      label: label ?? labelOf(id, via, isInside && this.#env),
    };
    setMaxListeners(0, this.#closer.signal);
  }

  /** Where this caller's yes comes from, if it is a person's. */
  get channel(): "local" | "remote" {
    return this.#options.url === undefined ? "local" : "remote";
  }

  get isClosed(): boolean {
    return this.#closer.signal.aborted;
  }

  /** Read once, by the first method that needs it. It throws if the config is invalid or untrusted. */
  loadConfig(): LoadedConfig {
    const { configPath, config } = this.#options;
    this.#loaded ??= loadConfig({ cwd: this.#cwd, env: this.#env, configPath, config });
    return this.#loaded;
  }

  /** Whatever goes wrong comes out as a BridgeError. */
  async call<Name extends MethodName>(
    name: Name,
    input: Input<Name>,
    options: CallOptions = {},
  ): Promise<Output<Name>> {
    if (this.isClosed) throw new BridgeError("invalid_request", "This bridge is closed.", "Create a new one.");
    const result =
      this.channel === "remote" ? this.#runRemotely(name, input, options) : this.#run(name, input, options);
    this.#pending.add(result);
    try {
      return (await result) as Output<Name>;
    } catch (error) {
      throw toBridgeError(error);
    } finally {
      this.#pending.delete(result);
    }
  }

  /** Keeps the store open between the calls of a loop. */
  async withOpenStore<T>(use: () => Promise<T>): Promise<T> {
    if (this.channel === "remote") return use();
    const store = await this.#openStore();
    return use().finally(() => this.#release(store));
  }

  /** Stops this client's own runs and waits, and resolves when they have ended. Queued jobs go on. */
  async close(): Promise<void> {
    this.#closer.abort();
    await Promise.allSettled(this.#pending);
    this.#stores?.scrubStore(this.#env);
  }

  /** For a process that stays. Closing waits for the disk, which it can do while Hermes is busy with the answer. */
  closeSoon(): void {
    setTimeout(() => this.close().catch(() => {}), CLOSE_AFTER_MS).unref();
  }

  #signalWith(signal?: AbortSignal): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#closer.signal]) : this.#closer.signal;
  }

  async #runRemotely(name: MethodName, input: unknown, { signal, onEvent }: CallOptions): Promise<unknown> {
    const { url = "", token } = this.#options;
    const { RemoteCalls } = await import("@hermes-action/remote");
    this.#remote ??= new RemoteCalls(
      { url, token },
      () => ({ cwd: this.#cwd, env: this.#env, ...this.loadConfig() }),
      this.#env[RUN_MARKER] || (isInsideHermes(this.#env) ? this.#env.HERMES_ACTION_DEPTH || "0" : undefined),
    );
    return this.#remote.call(name, input, { signal: this.#signalWith(signal), onEvent, entry: await findMethod(name) });
  }

  async #run(name: MethodName, input: unknown, { signal, onEvent }: CallOptions): Promise<unknown> {
    const entry = await findMethod(name);
    if (!entry) throw new BridgeError("invalid_request", `There is no method "${name}".`, "Check its name.");
    let opened: Promise<Store> | undefined;
    const context: StoreContext = {
      ...{ caller: this.#caller, cwd: this.#cwd, env: this.#env, onEvent },
      signal: this.#signalWith(signal),
      store: () => (opened ??= this.#openStore()),
      withConfig: () => this.#withConfig(context),
    };
    if (!entry.roles.includes(this.#caller.role))
      return (await import("@hermes-action/engine")).refuseRole(context, name, input);
    const valid = parseInput(entry.input, input);
    try {
      return await entry.run(entry.needs === "config" ? context.withConfig() : context, valid);
    } finally {
      await opened?.then(
        (store) => this.#release(store),
        () => {},
      );
    }
  }

  /** Nothing of ours stays open in somebody else's program. */
  #release(store: Store): void {
    this.#stores?.releaseStore(store, { close: this.#caller.via === "library" });
  }

  async #openStore(): Promise<Store> {
    if (this.#options.store) return this.#options.store;
    this.#stores ??= await import("./store.js");
    return this.#stores.acquireStore(this.#env, { recovers: this.#options.recovers });
  }

  #withConfig(context: StoreContext): ConfigContext {
    const { configPath, config, runtime, roots, secretNames: tokens = [] } = this.#options;
    const loaded = this.loadConfig();
    const stated = configPath === undefined ? undefined : loaded.files[0];
    return {
      ...context,
      ...loaded,
      configOrigin: stated ? { configPath: stated } : config === undefined ? "discovered" : "inline",
      ownSecrets: [...secretNames(loaded.config), ...tokens],
      injectedRuntime: runtime,
      roots,
    };
  }
}
