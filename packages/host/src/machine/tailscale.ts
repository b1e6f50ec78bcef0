import { userInfo } from "node:os";
import { DAY_MS, type Env, isRecord, parseJsonObject } from "@hermes-action/base";
import { valueAt } from "@hermes-action/runtime/home";
import { type Machine, openTools, type Tools } from "./machine.js";
import { stepFailed } from "./run.js";

type Json = Record<string, unknown>;

const entriesOf = (map: unknown): [string, unknown][] => Object.entries(isRecord(map) ? map : {});

const ASK = { timeoutMs: 15_000 };

/** Long enough to outlast a holiday. */
export const KEY_NOTICE_MS = 21 * DAY_MS;
export const KEY_FIX =
  "At https://login.tailscale.com/admin/machines, choose Disable key expiry in this machine's menu.";
export const OPERATOR_FIX =
  "On Linux, only Tailscale's operator may change what it serves. Run: sudo tailscale set --operator=$USER";

/** This machine's name on the tailnet, or why it is not on one. */
export type TailnetStatus = ({ name: string } | { fault: string }) & {
  /** In epoch milliseconds. Absent if the key never expires. */
  keyExpiresAt?: number;
};

export async function tailnetStatus({ has, tool }: Tools): Promise<TailnetStatus> {
  if (!has("tailscale")) return { fault: "Tailscale is not installed. Install it, and run `tailscale up`." };
  const { BackendState: state, Self: self } =
    parseJsonObject((await tool("tailscale", ["status", "--json"], ASK)).stdout) ?? {};
  const { DNSName: name, KeyExpiry: expiry } = isRecord(self) ? self : {};
  // Go writes the year 1 for no time at all.
  const keyExpiresAt = Date.parse(String(expiry)) > 0 ? Date.parse(String(expiry)) : undefined;
  if (keyExpiresAt !== undefined && keyExpiresAt <= Date.now())
    return { keyExpiresAt, fault: `Tailscale's key has expired. Run \`tailscale up --force-reauth\`. ${KEY_FIX}` };
  if (state !== "Running")
    return { keyExpiresAt, fault: `Tailscale is not up (${state ?? "no answer"}). Run \`tailscale up\`.` };
  return { keyExpiresAt, name: String(name || "HOST.TAILNET.ts.net").replace(/\.$/, "") };
}

/** False if it cannot be told: `debug prefs` is no promised interface, and `serve` then says so itself. */
export async function lacksOperator({ platform, tool }: Tools): Promise<boolean> {
  if (platform !== "linux" || userInfo().uid === 0) return false;
  const prefs = parseJsonObject((await tool("tailscale", ["debug", "prefs"], ASK)).stdout);
  return prefs !== undefined && prefs.OperatorUser !== userInfo().username;
}

export async function serveConfig({ tool }: Machine): Promise<Json> {
  const ran = await tool("tailscale", ["serve", "status", "--json"]);
  const config = ran.code === 0 && parseJsonObject(ran.stdout.trim().replace(/^(null)?$/, "{}"));
  if (!config)
    throw stepFailed("Tailscale did not say what it serves.", ran, "Check it with `tailscale serve status`.");
  return config;
}

/** Each `host:port` that Funnel opens to the internet, also from a terminal that is still open. */
export function publicAddresses(config: Json): string[] {
  return [
    ...entriesOf(config.AllowFunnel).flatMap(([address, isPublic]) => (isPublic === true ? address : [])),
    ...entriesOf(config.Foreground).flatMap(([, nested]) => (isRecord(nested) ? publicAddresses(nested) : [])),
  ];
}

/** Path to handler. */
export function handlersOn(config: Json, port: string): Json {
  const site = entriesOf(config.Web).find(([address]) => address.endsWith(`:${port}`))?.[1];
  return Object.fromEntries(entriesOf(valueAt(site, ["Handlers"])));
}

/** Each `host:port` whose root is handed on to a matching target. */
export function addressesOf(config: Json, target: RegExp): string[] {
  return entriesOf(config.Web).flatMap(([address, site]) =>
    target.test(String(valueAt(site, ["Handlers", "/", "Proxy"]))) ? address : [],
  );
}

/** The HTTPS address at which Tailscale Serve offers a loopback port, if it does. */
export async function tailnetOrigin(env: Env, port: number): Promise<string | undefined> {
  const ran = await openTools(env).tool("tailscale", ["serve", "status", "--json"], { timeoutMs: 5000 });
  const config = parseJsonObject(ran.stdout) ?? {};
  const [address] = addressesOf(config, new RegExp(`^http://(127\\.0\\.0\\.1|localhost):${port}/?$`));
  return address && new URL(`https://${address}`).origin;
}
