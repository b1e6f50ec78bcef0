import { type Env, isRecord, messageOf, unlessFaulty } from "@hermes-action/base";
import { type Config, DEFAULTS, loadOwnConfig } from "@hermes-action/config";
import { FORWARDED, type Server } from "@hermes-action/installers";
import type { Handshake } from "@hermes-action/mcp-stdio/client";

const FORM_SECONDS = 300;
const MARGIN_SECONDS = 60;

/** A project's file has no say in what is registered for the user. `doctor` reports a broken file. */
export function ownConfig(configPath: string | undefined, { lenient }: { lenient: boolean }): Config {
  const load = (): Config => loadOwnConfig({ cwd: process.cwd(), env: process.env, configPath }).config;
  return lenient ? (unlessFaulty(load) ?? DEFAULTS) : load();
}

/** How long one of our calls can take: a form that stays open, and then the wait for the job. */
export function longestCallSeconds({ mcp }: Config): number {
  return Math.ceil(FORM_SECONDS + mcp.wait + MARGIN_SECONDS);
}

function tokenIn(name: string | undefined, env: Env): string | undefined {
  const token = name && env[name]?.trim();
  if (name && !(token && /^[!-~]+$/.test(token))) throw new Error(`${name} does not hold a token in this shell`);
  return token;
}

/** A real handshake, with no more environment than the most sparing client gives. */
export async function reachServer(server: Server, signal?: AbortSignal): Promise<Handshake> {
  const { env } = process;
  if ("url" in server) {
    const { handshakeOnHttp } = await import("@hermes-action/mcp-http/client");
    return handshakeOnHttp(server.url, tokenIn(server.tokenEnv, env), signal).catch((error: unknown) => {
      // fetch keeps the reason for itself, in the cause.
      throw new Error(messageOf(isRecord(error) && error.cause ? error.cause : error).slice(0, 300));
    });
  }
  const forwarded = Object.fromEntries(FORWARDED.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
  const PATH = server.command.includes("/") ? "/usr/bin:/bin" : (env.PATH ?? "");
  const { handshakeOnStdio } = await import("@hermes-action/mcp-stdio/client");
  return handshakeOnStdio({ ...server, env: { ...forwarded, PATH, ...server.env } }, signal);
}
