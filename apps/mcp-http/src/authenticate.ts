import type { IncomingHttpHeaders } from "node:http";
import type { DeviceRecord } from "@hermes-action/access";
import { isLoopbackHost } from "@hermes-action/base";
import { identify, type Token } from "./tokens.js";
import { HttpRefusal } from "./wire/http.js";

const FAILURES_PER_WINDOW = 20;
const WINDOW_MS = 60_000;
// Any local user can reach a loopback port, so this is not the local user's principal.
export const ANONYMOUS = "http:anonymous";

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

/** The named tokens and the paired devices, as the store has them now. */
export interface Stored {
  active: readonly Token[];
  devices: readonly DeviceRecord[];
  /** Also if all have ended since. */
  wereMade: boolean;
  isUnreadable: boolean;
}

export const unreadableStore = (): HttpRefusal =>
  new HttpRefusal(
    503,
    "state_unavailable",
    "No login can be checked, since the host's store cannot be read.",
    "Run `hermes-action doctor` on the host.",
  );

export const unknownHost = (): HttpRefusal =>
  new HttpRefusal(421, "not_allowed", "This Host is not served.", "Use the server's address, or its full ts.net name.");

/** Refuses a request that is public, is for another host, or comes from another site's page. */
export function assertOwnSite(address: string, headers: IncomingHttpHeaders): { viaTailnetName: boolean } {
  if ("tailscale-funnel-request" in headers)
    throw new HttpRefusal(403, "not_allowed", "Tailscale Funnel is public, and is refused.", "Use Tailscale Serve.");
  const host = authorityOf(headers.host);
  const viaTailnetName = host?.name.endsWith(".ts.net") ?? false;
  if (!host || !(isLoopbackHost(host.name) || host.name === address || viaTailnetName)) throw unknownHost();
  if (headers.origin !== undefined && !isOwnOrigin(headers.origin, host))
    throw new HttpRefusal(403, "not_allowed", "A foreign Origin is refused.", "Call from a program, not a web page.");
  return { viaTailnetName };
}

/** Returns a request's principal, or refuses it. `isPublic` is for a path that needs no token when asked for directly. */
export type Authenticate = (headers: IncomingHttpHeaders, options: { isPublic: boolean; stored?: Stored }) => string;

export function authenticator(address: string, tokens: readonly Token[], clock: () => number = Date.now): Authenticate {
  let failures = 0;
  let windowEnds = 0;

  /** Failures are counted after the comparison, so no number of them can lock a valid token out. */
  function checkToken(authorization: string | undefined, stored?: Stored): string {
    const token = identify(authorization, [...tokens, ...(stored?.active ?? [])]);
    if (token) return token.principal;
    if (stored?.isUnreadable) throw unreadableStore();
    const now = clock();
    if (now >= windowEnds) [failures, windowEnds] = [0, now + WINDOW_MS];
    const hint = "It may have been revoked or have expired. `hermes-action tokens create NAME` on the host makes one.";
    if (++failures > FAILURES_PER_WINDOW) {
      throw new HttpRefusal(429, "unauthorized", "Too many failed logins: a valid bearer token is needed.", hint, {
        "Retry-After": String(Math.ceil((windowEnds - now) / 1000)),
      });
    }
    throw new HttpRefusal(401, "unauthorized", "A valid bearer token is needed.", hint, {
      "WWW-Authenticate": "Bearer",
    });
  }

  return (headers, { isPublic, stored }) => {
    const { viaTailnetName } = assertOwnSite(address, headers);
    const forwarded = Object.keys(headers).some((name) =>
      /^(forwarded|via|x-real-ip|x-forwarded-.*|tailscale-.*)$/.test(name),
    );
    const isClosed = tokens.length > 0 || stored?.wereMade || stored?.isUnreadable;
    const needsToken = viaTailnetName || forwarded || (isClosed && !isPublic);
    return needsToken ? checkToken(headers.authorization, stored) : ANONYMOUS;
  };
}
