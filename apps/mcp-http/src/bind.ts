import { isIP } from "node:net";
import { invalidRequest, isLoopbackHost, isTailnetHost } from "@hermes-action/base";

/** Loopback, or one address of a tailnet. Names are not resolved: they could lead anywhere. */
export function bindAddress(
  listen: string,
  { allowTailnet, hasToken }: { allowTailnet: boolean; hasToken: boolean },
): string {
  const address = listen.replace(/^\[(.*)\]$/, "$1");
  if (isLoopbackHost(address)) return address === "localhost" ? "127.0.0.1" : address;
  if (isIP(address) !== 4 || !isTailnetHost(address)) {
    throw invalidRequest(
      `Refusing to listen on "${listen}": only loopback, or one tailnet address in 100.64.0.0/10, is allowed.`,
      "Listen on 127.0.0.1, and reach it through Tailscale Serve or an SSH tunnel.",
    );
  }
  if (allowTailnet && hasToken) return address;
  throw invalidRequest(
    `Listening on ${address} needs --allow-tailnet and a token.`,
    "Make a token with `hermes-action tokens create NAME`, and add --allow-tailnet.",
  );
}
