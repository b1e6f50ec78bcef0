import { dirname } from "node:path";
import { type Env, hasCode, resolveUserPath } from "@hermes-action/base";
import { type KeyPath, readSecrets, secretsPath } from "@hermes-action/config";
import type { HostState } from "../change/host-state.js";
import type { Machine } from "../machine/machine.js";
import type { HostFiles } from "../manifest/load.js";
import { type Address, keyOf } from "../resources/resource.js";

/** The running command line, which hooks, scripts and services will call. */
export interface OwnProgram {
  node: string;
  /** The real path of our own program. */
  script: string;
  version: string;
  /** The options that one of our commands takes. It throws if the words are no such command. */
  optionsOf(words: readonly string[]): string[];
}

/** What the manifest wants one thing to be. */
export interface DesiredResource {
  address: Address;
  value: unknown;
  /** Kept with our claim, for the next plan. */
  memo?: unknown;
  /** It is put right, but never becomes ours to remove or roll back. */
  unowned?: true;
}

/** Something that only the owner can supply. */
export interface Missing {
  /** A key of the manifest or the config, a secret, or a program. */
  what: string;
  detail: string;
}

/** Collects what the manifest wants of this machine, and what stands in the way. */
export class DesiredState {
  readonly host: HostFiles;
  readonly machine: Machine;
  readonly hostState: HostState;
  readonly self: OwnProgram;
  readonly secretsFile: string;
  /** Only what is in the file, which is all that a service can read. */
  readonly stored: Env;

  readonly resources = new Map<string, DesiredResource>();
  /** Any of these refuses the whole plan. */
  readonly problems: string[] = [];
  readonly missing = new Map<string, Missing>();
  readonly notices = new Set<string>();
  /** Incomplete profiles. */
  readonly skipped = new Set<string>();
  /** Keys of what is neither to be changed nor removed. */
  readonly leftAlone = new Set<string>();
  readonly gateways = new Map<string, string[]>();
  readonly secretsUsed = new Set<string>();

  constructor(host: HostFiles, machine: Machine, hostState: HostState, self: OwnProgram) {
    [this.host, this.machine, this.hostState, this.self] = [host, machine, hostState, self];
    this.secretsFile = secretsPath(host.config, machine.env);
    this.stored = readSecrets(this.secretsFile);
  }

  add(address: Address, value: unknown, extras?: Pick<DesiredResource, "memo" | "unowned">): void {
    if (value !== undefined) this.resources.set(keyOf(address), { address, value, ...extras });
  }

  setting(profile: string, name: string, value: unknown): void {
    this.add({ kind: "setting", profile, name }, value);
  }

  variable(profile: string, name: string, value: string | undefined): void {
    this.add({ kind: "variable", profile, name }, value);
  }

  leaveAlone(address: Address): void {
    this.leftAlone.add(keyOf(address));
  }

  /** Whether something of ours is still wanted, or must be left as it is. */
  keeps(address: Address): boolean {
    const key = keyOf(address);
    return this.resources.has(key) || this.leftAlone.has(key) || this.skipped.has(address.profile);
  }

  refuse(path: KeyPath, text: string): void {
    this.problems.push(`${this.host.place(path)}: ${text}`);
  }

  addMissing(what: string, detail: string): void {
    if (!this.missing.has(what)) this.missing.set(what, { what, detail });
  }

  /** A path that the manifest names. */
  resolve(path: string): string {
    return resolveUserPath(path, dirname(this.host.path), this.machine.env);
  }

  /** Turns a file that cannot be used into a problem, so that one plan reports them all. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!hasCode(error, "invalid_config")) throw error;
      this.problems.push(error.message);
    }
  }
}
