// How a browser shows that it is a paired device.
import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { DeviceRecord } from "@hermes-action/access";
import { sha256 } from "@hermes-action/base";
import { parse, serialize } from "hono/utils/cookie";

/** Marks a request as the console's. No other site can send it without a preflight, which we never answer. */
const KEY_HEADER = "x-console-key";
const NO_KEY = "none";
// The most that browsers allow.
const COOKIE_SECONDS = 400 * 86_400;

export const isFromConsole = (headers: IncomingHttpHeaders): boolean =>
  KEY_HEADER in headers && headers.authorization === undefined;

const isSecure = (origin: string): boolean => origin.startsWith("https:");
const cookieName = (origin: string): string =>
  `${isSecure(origin) ? "__Host-" : ""}hermes-action-${sha256(origin).slice(0, 8)}`;

/**
 * A browser sends a cookie to every port of its host, so on localhost any development server would get it. There the
 * page also keeps a key, in storage that belongs to our port alone. Safari clears that after a week, so HTTPS has none.
 */
export function newSecrets(origin: string): { setCookie: string; key: string; hash: string } {
  const random = (): string => randomBytes(32).toString("base64url");
  const [cookie, key] = [random(), isSecure(origin) ? NO_KEY : random()];
  const scope = isSecure(origin) ? { secure: true, path: "/" } : { path: "/v1" };
  const options = { ...scope, httpOnly: true, sameSite: "Strict", maxAge: COOKIE_SECONDS } as const;
  return { setCookie: serialize(cookieName(origin), cookie, options), key, hash: sha256(`${cookie} ${key}`) };
}

export function identifyDevice(
  headers: IncomingHttpHeaders,
  devices: readonly DeviceRecord[],
): DeviceRecord | undefined {
  const { origin = "", cookie = "" } = headers;
  const name = cookieName(origin);
  const presented = Buffer.from(sha256(`${parse(cookie, name)[name]} ${headers[KEY_HEADER]}`));
  return devices.find((device) => timingSafeEqual(Buffer.from(device.hash), presented) && device.origin === origin);
}
