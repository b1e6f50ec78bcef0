import type { IncomingHttpHeaders } from "node:http";
import { isLoopback } from "./bind.js";
import { HttpRefusal } from "./http.js";
import { identify, type Token } from "./tokens.js";

const FAILURES_PER_WINDOW = 20;
const WINDOW_MS = 60_000;
// Any local user can reach a loopback port, so this is not the local user's principal.
const ANONYMOUS = "http:anonymous";

interface Authority {
  name: string;
  port: string;
}

function authorityOf(text: string | undefined): Authority | undefined {
  const [, bracketed, plain, port = ""] =
    /^(?:\[([\da-f:]+)\]|([\w.-]+?)\.?)(?::(\d+))?$/.exec(text?.toLowerCase() ?? "") ?? [];
  const name = bracketed ?? plain;
  return name === undefined ? undefined : { name, port: port === "80" || port === "443" ? "" : port };
}

function isOwnOrigin(origin: string, host: Authority): boolean {
  const from = authorityOf(/^https?:\/\/(.*)$/.exec(origin)?.[1]);
  return from?.port === host.port && (from.name === host.name || (isLoopback(from.name) && isLoopback(host.name)));
}

/** Decides from its headers whether a request may come in, and as whom. */
export class Door {
  readonly #address: string;
  readonly #tokens: readonly Token[];
  readonly #now: () => number;
  #failures = 0;
  #windowEnds = 0;

  constructor(address: string, tokens: readonly Token[], now: () => number = Date.now) {
    this.#address = address;
    this.#tokens = tokens;
    this.#now = now;
  }

  /** Returns the principal. `isPublic` is for a path that needs no token when it is asked for directly. */
  admit(headers: IncomingHttpHeaders, { isPublic }: { isPublic: boolean }): string {
    if ("tailscale-funnel-request" in headers)
      throw new HttpRefusal(403, "Tailscale Funnel is public, and is refused. Use Tailscale Serve.");
    const host = authorityOf(headers.host);
    const viaTailnetName = host?.name.endsWith(".ts.net") ?? false;
    if (!host || !(isLoopback(host.name) || host.name === this.#address || viaTailnetName)) {
      throw new HttpRefusal(421, "This Host is not served. Use the server's address, or its full ts.net name.");
    }
    if (headers.origin !== undefined && !isOwnOrigin(headers.origin, host))
      throw new HttpRefusal(403, "A foreign Origin is refused.");

    const forwarded = Object.keys(headers).some((name) =>
      /^(forwarded|via|x-real-ip|x-forwarded-.*|tailscale-.*)$/.test(name),
    );
    const needsToken = viaTailnetName || forwarded || (this.#tokens.length > 0 && !isPublic);
    return needsToken ? this.#authenticate(headers.authorization) : ANONYMOUS;
  }

  /** Failures are counted after the comparison, so no number of them can lock a valid token out. */
  #authenticate(authorization: string | undefined): string {
    const token = identify(authorization, this.#tokens);
    if (token) return token.principal;
    const now = this.#now();
    if (now >= this.#windowEnds) [this.#failures, this.#windowEnds] = [0, now + WINDOW_MS];
    if (++this.#failures > FAILURES_PER_WINDOW) {
      throw new HttpRefusal(429, "Too many failed logins.", {
        "Retry-After": String(Math.ceil((this.#windowEnds - now) / 1000)),
      });
    }
    const message =
      this.#tokens.length > 0
        ? "A valid bearer token is needed."
        : "A forwarded request needs a token. Start the server with --token-env.";
    throw new HttpRefusal(401, message, { "WWW-Authenticate": "Bearer" });
  }
}
