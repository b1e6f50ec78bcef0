// Who a request is from, and whether that still holds for what it keeps open.
import type { IncomingHttpHeaders } from "node:http";
import { type DeviceRecord, readNamedTokens, whenTokensMayChange } from "@hermes-action/access";
import type { BridgeError, Env } from "@hermes-action/base";
import { ANONYMOUS, type Authenticate, authenticator, type Stored, unreadableStore } from "./authenticate.js";
import { identifyDevice, isFromConsole } from "./console/secrets.js";
import { identify, type Token } from "./tokens.js";
import { HttpRefusal } from "./wire/http.js";

export interface Login {
  principal: string;
  role: "agent" | "operator" | "approver";
  /** A named token, one from `--token-env`, a paired browser, or none. */
  kind: "named" | "variable" | "device" | "anonymous";
  device?: DeviceRecord;
}

interface Watcher {
  login: Login;
  onEnd(why: BridgeError): void;
}

const notPaired = (): HttpRefusal =>
  new HttpRefusal(401, "unauthorized", "This device is not paired.", "Run `hermes-action console` on the host.");

function whyEnded(
  { kind, principal }: Login,
  { active, devices, wereMade, isUnreadable }: Stored,
): HttpRefusal | undefined {
  if (isUnreadable) return unreadableStore();
  if (kind === "device") return devices.some(({ id }) => id === principal) ? undefined : notPaired();
  if (kind === "anonymous" ? !wereMade : active.some((token) => token.principal === principal)) return undefined;
  const message = kind === "anonymous" ? "This server now needs a token." : "The token was revoked, or has expired.";
  const hint = "Make one on the host with `hermes-action tokens create NAME`.";
  return new HttpRefusal(401, "unauthorized", message, hint, { "WWW-Authenticate": "Bearer" });
}

export class Logins {
  readonly #env: Env;
  readonly #fixed: readonly Token[];
  readonly #authenticate: Authenticate;
  readonly #watchers = new Set<Watcher>();
  #watching?: AbortController;
  // Kept here too, so that the loss of the whole state directory does not open the server again.
  #wereMade: boolean;

  constructor(env: Env, address: string, fixed: readonly Token[], wereMade: boolean) {
    this.#env = env;
    this.#fixed = fixed;
    this.#authenticate = authenticator(address, fixed);
    this.#wereMade = wereMade;
  }

  /** `isPublic` is for a path that needs no token when asked for directly. */
  async logIn(headers: IncomingHttpHeaders, { isPublic }: { isPublic: boolean }): Promise<Login> {
    if (isFromConsole(headers)) return this.#logInDevice(headers);
    // A token from a variable needs no store, so that it can still pause when that is damaged.
    const isFixed = identify(headers.authorization, this.#fixed) !== undefined;
    const stored = isFixed || (isPublic && !headers.authorization) ? undefined : await this.#read();
    const principal = this.#authenticate(headers, { isPublic, stored });
    const named = stored?.active.find((token) => token.principal === principal);
    if (named) return { principal, role: named.role, kind: "named" };
    return { principal, role: "agent", kind: principal === ANONYMOUS ? "anonymous" : "variable" };
  }

  async assertValid(login: Login): Promise<void> {
    const why = login.kind !== "variable" && whyEnded(login, await this.#read());
    if (why) throw why;
  }

  /** Calls `onEnd` as soon as the login no longer holds. Returns what stops watching. */
  watch(login: Login, onEnd: Watcher["onEnd"]): () => void {
    if (login.kind === "variable") return () => {};
    const watcher = { login, onEnd };
    this.#watchers.add(watcher);
    if (!this.#watching) {
      this.#watching = new AbortController();
      void this.#follow(this.#watching.signal);
    }
    return () => this.#forget(watcher);
  }

  /** Hermes' own browser runs on this machine, so neither loopback nor Tailscale's headers count for anything. */
  async #logInDevice(headers: IncomingHttpHeaders): Promise<Login> {
    const { devices, isUnreadable } = await this.#read();
    const device = identifyDevice(headers, devices);
    if (!device) throw isUnreadable ? unreadableStore() : notPaired();
    return { principal: device.id, role: "approver", kind: "device", device };
  }

  #forget(watcher: Watcher): void {
    if (!this.#watchers.delete(watcher) || this.#watchers.size > 0) return;
    this.#watching?.abort();
    this.#watching = undefined;
  }

  async #follow(signal: AbortSignal): Promise<void> {
    for await (const _ of whenTokensMayChange(this.#env, signal)) {
      // Taken first: one that joins meanwhile may have a token that is newer than this reading.
      const watchers = [...this.#watchers];
      const stored = await this.#read();
      for (const watcher of watchers) {
        const why = this.#watchers.has(watcher) && whyEnded(watcher.login, stored);
        if (!why) continue;
        this.#forget(watcher);
        watcher.onEnd(why);
      }
    }
  }

  async #read(): Promise<Stored> {
    const named = await readNamedTokens(this.#env).catch(() => undefined);
    this.#wereMade ||= named?.wereMade ?? false;
    const active = (named?.active ?? []).map(({ id, name, role, hash }) => ({
      ...{ name, role, principal: id },
      digest: Buffer.from(hash),
    }));
    return { active, devices: named?.devices ?? [], wereMade: this.#wereMade, isUnreadable: !named };
  }
}
