import { isLoopbackHost } from "@hermes-action/base";

/**
 * The address that Hermes' paths are added to. A final /v1 is dropped, since Hermes' own docs give the address so.
 * It is undefined for one with a password or a query, which would end up in results and in the store.
 */
export function baseUrl(stated: string): string | undefined {
  if (!URL.canParse(stated)) return undefined;
  const { origin, pathname, username, password, search } = new URL(stated);
  return username || password || search ? undefined : origin + pathname.replace(/(\/v1)?\/*$/, "");
}

export function isLoopback(url: string): boolean {
  return isLoopbackHost(new URL(url).hostname);
}
