import type { ConfigOrigin, Env, RunEvent } from "@hermes-action/base";
import type { LoadedConfig } from "@hermes-action/config";
import type { Store } from "@hermes-action/jobs";
import type { Runtime } from "@hermes-action/runtime";

export const ROLES = ["operator", "approver", "agent", "automation", "hermes"] as const;
/**
 * - `operator`: the machine's user, at a terminal or in a script.
 * - `approver`: a person who decides from elsewhere, on Telegram, in the console or in an MCP client's form.
 * - `agent`: a model that calls through MCP. It sees only its own work, and its executes wait for a person.
 * - `automation`: what a host does by itself. Its executes only make drafts.
 * - `hermes`: a tool call at the gate, and anything that Hermes has started.
 */
export type Role = (typeof ROLES)[number];

export const VIAS = [
  "cli",
  "library",
  "mcp-stdio",
  "mcp-http",
  "http",
  "console",
  "telegram",
  "gate",
  "plugin",
  "watchdog",
  "inbox",
  "improve",
] as const;

/** Who is calling, as the frontend vouches. */
export interface Caller {
  /** The principal in approvals and the audit log. */
  id: string;
  role: Role;
  via: (typeof VIAS)[number];
  /** Who that is, for an approver, where the id does not say it all. */
  label?: string;
}

/** One call of a method. It holds no config, so what needs no more works whatever state the config is in. */
export interface Context {
  caller: Caller;
  cwd: string;
  env: Env;
  /** Ends a wait, and stops a run in the caller's own process. */
  signal: AbortSignal;
  /** Gets the events of such a run. */
  onEvent?(event: RunEvent): void;
  /** Opens the store on first use, so that a dry run or an allowed tool call does not load SQLite. */
  store(): Promise<Store>;
}

/** A call that also has the caller's config. */
export interface ConfigContext extends Context, LoadedConfig {
  configOrigin: ConfigOrigin;
  /** Variables that never reach Hermes. */
  ownSecrets: string[];
  /** The directories that an agent's client has opened. */
  roots?(): Promise<string[]>;
  injectedRuntime?: Runtime;
}

/** `withConfig` throws if the caller's config is invalid or untrusted. */
export type StoreContext = Context & { withConfig(): ConfigContext };

/** The only principal whose jobs and approvals the caller may see, if there is such a limit. */
export function visibleTo({ caller }: Context): string | undefined {
  return caller.role === "agent" ? caller.id : undefined;
}

/** Such a caller can name no file on the host. */
export const isOverApi = ({ caller }: Context): boolean => caller.via === "http" || caller.via === "console";

/** An agent with no person behind it. Through MCP its user can be shown a form; over the API there is only the token. */
export const isAgentAlone = ({ caller }: Context): boolean => caller.role === "agent" && caller.via === "http";
