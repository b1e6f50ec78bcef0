const LOOPBACK = /^(localhost|127(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}|::1|\[::1\])$/;

/** Takes an address, or a URL's hostname. Other names are not resolved: they could lead anywhere. */
export function isLoopbackHost(host: string): boolean {
  return LOOPBACK.test(host);
}
