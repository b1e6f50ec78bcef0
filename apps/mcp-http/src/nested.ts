import type { IncomingMessage } from "node:http";
import { environmentOfCall, RUN_HEADER } from "@hermes-action/access";
import { type Env, isLoopbackHost } from "@hermes-action/base";

/**
 * The options for a call that may come from inside one of this host's jobs. Finding the process behind a connection
 * takes a look at all processes, so it is done only where it `matters`.
 */
export async function nestedIn<Options extends { env: Env }>(
  options: Options,
  { headers, socket: { remoteAddress = "", remotePort: client, localPort: server } }: IncomingMessage,
  matters: boolean,
): Promise<Options> {
  const isLocal = isLoopbackHost(remoteAddress.replace(/^::ffff:/, ""));
  const ports = matters && isLocal && client && server ? { client, server } : undefined;
  const header = headers[RUN_HEADER.toLowerCase()]?.toString();
  return { ...options, env: await environmentOfCall(options.env, { header, ports }) };
}
