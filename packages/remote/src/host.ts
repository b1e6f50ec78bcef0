import { BridgeError, invalidRequest, isLoopbackHost, isTailnetHost } from "@hermes-action/base";

/** Another machine's `serve`. */
export interface RemoteHost {
  url: string;
  token?: string;
}

/** Our own client names the run that it is inside, or in a gateway or a daemon its depth. That holds through a proxy. */
export const RUN_HEADER = "Hermes-Action-Run";

const EXAMPLE = "Write it as https://HOST.TAILNET.ts.net.";

/** Where the methods are. The URL of its MCP endpoint will do too. No refusal quotes the URL, which may hold a secret. */
export function apiRoot({ url, token }: RemoteHost): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol))
    throw invalidRequest("The host's URL is no http or https URL.", EXAMPLE);
  const { protocol, hostname, origin, pathname, username, password, search } = parsed;
  if (username || password || search)
    throw invalidRequest("The host's URL must not hold a login or a query.", "Put the token into HERMES_ACTION_TOKEN.");
  if (protocol === "http:" && !isLoopbackHost(hostname) && !isTailnetHost(hostname))
    throw invalidRequest(
      `Nothing is sent to ${hostname} in clear: it is neither loopback nor on a tailnet.`,
      "Use https.",
    );
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new BridgeError(
      "unauthorized",
      "The token must be ASCII, without spaces.",
      "Copy it again, as `hermes-action tokens create` printed it.",
    );
  return `${origin}${pathname.replace(/(\/(mcp|v1))?\/*$/, "")}/v1/`;
}
