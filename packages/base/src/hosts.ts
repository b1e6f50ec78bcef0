const LOOPBACK = /^(localhost|127(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}|::1|\[::1\])$/;
const TAILNET = /^(100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])(\.\d+){2}|.+\.ts\.net)$/;

/** Takes an address, or a URL's hostname. Other names are not resolved: they could lead anywhere. */
export function isLoopbackHost(host: string): boolean {
  return LOOPBACK.test(host);
}

/** Tailscale encrypts what travels to these. */
export function isTailnetHost(host: string): boolean {
  return TAILNET.test(host);
}

/**
 * An address beyond the tailnet to which a call in clear would go. Without Tailscale, a hotel's resolver or Funnel's
 * public record can answer for a ts.net name.
 */
export async function foreignAddress(url: string): Promise<string | undefined> {
  const { protocol, hostname } = new URL(url);
  if (protocol !== "http:" || !hostname.endsWith(".ts.net")) return undefined;
  const { default: dns } = await import("node:dns/promises");
  const addresses = (await dns.lookup(hostname, { all: true })).map(({ address }) => address);
  return addresses.find((address) => !isTailnetHost(address) && !address.startsWith("fd7a:115c:a1e0:"));
}
