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

/** Whether a call would go in clear to a ts.net name. Without Tailscale, any resolver can answer for that. */
export function isInClearByName(url: string): boolean {
  const parsed = URL.parse(url);
  return parsed?.protocol === "http:" && parsed.hostname.endsWith(".ts.net");
}

/** Where such a call would go now. There is none for any other URL. */
export async function addressesInClear(url: string): Promise<string[]> {
  if (!isInClearByName(url)) return [];
  const { default: dns } = await import("node:dns/promises");
  return (await dns.lookup(new URL(url).hostname, { all: true })).map(({ address }) => address);
}

/** One of those that lies beyond the tailnet, as from a hotel's resolver or Funnel's public record. */
export async function foreignAddress(url: string): Promise<string | undefined> {
  const addresses = await addressesInClear(url);
  return addresses.find((address) => !isTailnetHost(address) && !address.startsWith("fd7a:115c:a1e0:"));
}
