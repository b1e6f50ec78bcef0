import type { IncomingHttpHeaders } from "node:http";
import { isLoopbackHost } from "@hermes-action/base";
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
  return (
    from?.port === host.port && (from.name === host.name || (isLoopbackHost(from.name) && isLoopbackHost(host.name)))
  );
}

/** Returns a request's principal, or refuses it. `isPublic` is for a path that needs no token when asked for directly. */
export type Authenticate = (headers: IncomingHttpHeaders, options: { isPublic: boolean }) => string;

export function authenticator(address: string, tokens: readonly Token[], clock: () => number = Date.now): Authenticate {
  let failures = 0;
  let windowEnds = 0;

  /** Failures are counted after the comparison, so no number of them can lock a valid token out. */
  function checkToken(authorization: string | undefined): string {
    const token = identify(authorization, tokens);
    if (token) return token.principal;
    const now = clock();
    if (now >= windowEnds) [failures, windowEnds] = [0, now + WINDOW_MS];
    if (++failures > FAILURES_PER_WINDOW) {
      throw new HttpRefusal(429, "Too many failed logins.", {
        "Retry-After": String(Math.ceil((windowEnds - now) / 1000)),
      });
    }
    const message =
      tokens.length > 0
        ? "A valid bearer token is needed."
        : "A forwarded request needs a token. Start the server with --token-env.";
    throw new HttpRefusal(401, message, { "WWW-Authenticate": "Bearer" });
  }

  return (headers, { isPublic }) => {
    if ("tailscale-funnel-request" in headers)
      throw new HttpRefusal(403, "Tailscale Funnel is public, and is refused. Use Tailscale Serve.");
    const host = authorityOf(headers.host);
    const viaTailnetName = host?.name.endsWith(".ts.net") ?? false;
    if (!host || !(isLoopbackHost(host.name) || host.name === address || viaTailnetName)) {
      throw new HttpRefusal(421, "This Host is not served. Use the server's address, or its full ts.net name.");
    }
    if (headers.origin !== undefined && !isOwnOrigin(headers.origin, host))
      throw new HttpRefusal(403, "A foreign Origin is refused.");

    const forwarded = Object.keys(headers).some((name) =>
      /^(forwarded|via|x-real-ip|x-forwarded-.*|tailscale-.*)$/.test(name),
    );
    const needsToken = viaTailnetName || forwarded || (tokens.length > 0 && !isPublic);
    return needsToken ? checkToken(headers.authorization) : ANONYMOUS;
  };
}
