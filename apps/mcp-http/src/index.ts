import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIP } from "node:net";
import { type Listener, markServing, readNamedTokens } from "@hermes-action/access";
import { invalidRequest, messageOf } from "@hermes-action/base";
import { getRequestListener, RequestError } from "@hono/node-server";
import type { Logger } from "pino";
import { unknownHost } from "./authenticate.js";
import { bindAddress } from "./bind.js";
import { DeviceCalls } from "./console/device-calls.js";
import { toRefusal } from "./failure.js";
import { Logins } from "./logins.js";
import { OpenRequests } from "./open-requests.js";
import { routes } from "./routes.js";
import { type SessionOptions, Sessions } from "./sessions.js";
import { readTokens } from "./tokens.js";
import { refusalResponse } from "./wire/http.js";

const LAST_WORDS_MS = 200;
const LIMITS = {
  headersTimeout: 10_000,
  requestTimeout: 60_000,
  // Otherwise the wait of a laptop that has left the network would keep its place for good.
  keepAlive: true,
  keepAliveInitialDelay: 60_000,
};

export interface HttpOptions extends SessionOptions {
  listen: string;
  port: number;
  allowTailnet: boolean;
  /** Nobody gets in without a token or a pairing, even if no token has been made. */
  needsLogin?: boolean;
  /** Holds the built console. */
  consoleDirectory: string;
  log: Logger;
}

export interface HttpServer extends Listener {
  url: string;
  /** Which principal each variable's token is, in the audit log and in approvals. */
  principals: { name: string; principal: string }[];
  /** There is no token and never was, so any user of the machine can connect. */
  isOpen: boolean;
  /** Calls that wait answer with how things stand. The jobs go on. */
  close(): Promise<void>;
}

export async function startHttpServer(options: HttpOptions): Promise<HttpServer> {
  const tokens = readTokens(options.tokenNames, options);
  // A fault of the store is told to each caller whose login needs it, and may be mended meanwhile.
  const named = await readNamedTokens(options.env).catch(() => undefined);
  const hasToken = tokens.length > 0 || Boolean(named?.active.length);
  const address = bindAddress(options.listen, { allowTailnet: options.allowTailnet, hasToken });
  const logins = new Logins(options.env, address, tokens, Boolean(options.needsLogin || named?.wereMade));
  const [open, sessions] = [new OpenRequests(logins), new Sessions(options, logins)];
  const app = routes({ options, address, logins, open, sessions, deviceCalls: new DeviceCalls(options.env) });
  const server = createServer(LIMITS, (request, response) => {
    // A request whose Host and path make no URL never reaches the routes.
    const errorHandler = (error: unknown): Response =>
      refusalResponse(request.url ?? "", error instanceof RequestError ? unknownHost() : toRefusal(options.log, error));
    void getRequestListener(app.fetch, { errorHandler, overrideGlobalObjects: false })(request, response);
  });

  try {
    await once(server.listen(options.port, address), "listening");
  } catch (error) {
    const hint = "Choose another --port, or check that this machine has that address.";
    throw invalidRequest(`Cannot listen on ${address}, port ${options.port}: ${messageOf(error)}.`, hint);
  }
  const { port } = server.address() as AddressInfo;
  // It only helps `console` to find this server, so a fault of the state directory does not keep it from serving.
  const unmark = await markServing(options.env, { address, port }).catch(() => undefined);
  return {
    address,
    port,
    url: `http://${isIP(address) === 6 ? `[${address}]` : address}:${port}/mcp`,
    principals: tokens.map(({ name, principal }) => ({ name, principal })),
    isOpen: tokens.length === 0 && named?.wereMade === false,
    async close() {
      unmark?.();
      const closed = once(server.close(), "close");
      await Promise.all([open.close(), sessions.close()]);
      const cutOff = setTimeout(() => server.closeAllConnections(), LAST_WORDS_MS);
      await closed;
      clearTimeout(cutOff);
    },
  };
}
