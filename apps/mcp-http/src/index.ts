import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIP } from "node:net";
import { invalidRequest, messageOf } from "@hermes-action/base";
import type { Logger } from "pino";
import { type Authenticate, authenticator } from "./authenticate.js";
import { bindAddress } from "./bind.js";
import { logFailure } from "./failure.js";
import { HttpRefusal, readJsonBody, sendJson, sendRefusal } from "./http.js";
import { type SessionOptions, Sessions } from "./sessions.js";
import { readTokens } from "./tokens.js";

const LAST_WORDS_MS = 200;
const METHODS = new Map([
  ["/mcp", ["GET", "POST", "DELETE"]],
  ["/healthz", ["GET"]],
]);

export interface HttpOptions extends SessionOptions {
  listen: string;
  port: number;
  allowTailnet: boolean;
  log: Logger;
}

export interface HttpServer {
  url: string;
  /** Which principal each variable's token is, in the audit log and in approvals. */
  principals: { name: string; principal: string }[];
  /** Calls that wait for a job answer with its id. The jobs go on. */
  close(): Promise<void>;
}

async function route(
  request: IncomingMessage,
  response: ServerResponse,
  authenticate: Authenticate,
  sessions: Sessions,
): Promise<void> {
  const [path = ""] = (request.url ?? "").split("?");
  const principal = authenticate(request.headers, { isPublic: path !== "/mcp" });
  const methods = METHODS.get(path);
  if (!methods) throw new HttpRefusal(404, "Not found. MCP is at /mcp.");
  if (!methods.includes(request.method ?? ""))
    throw new HttpRefusal(405, "This method is not allowed.", { Allow: methods.join(", ") });
  if (path === "/healthz") return sendJson(response, 200, { ok: true });
  const body = request.method === "POST" ? await readJsonBody(request) : undefined;
  return sessions.handle(principal, request, response, body);
}

export async function startHttpServer(options: HttpOptions): Promise<HttpServer> {
  const tokens = readTokens(options.tokenNames, options);
  const address = bindAddress(options.listen, { allowTailnet: options.allowTailnet, hasToken: tokens.length > 0 });
  const authenticate = authenticator(address, tokens);
  const sessions = new Sessions(options);
  const server = createServer({ headersTimeout: 10_000, requestTimeout: 60_000 }, (request, response) => {
    route(request, response, authenticate, sessions).catch((error: unknown) => {
      const refusal = error instanceof HttpRefusal ? error : logFailure(options.log, error);
      if (response.headersSent) response.destroy();
      else sendRefusal(response, refusal);
    });
  });

  try {
    await once(server.listen(options.port, address), "listening");
  } catch (error) {
    const hint = "Choose another --port, or check that this machine has that address.";
    throw invalidRequest(`Cannot listen on ${address}, port ${options.port}: ${messageOf(error)}.`, hint);
  }
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${isIP(address) === 6 ? `[${address}]` : address}:${port}/mcp`,
    principals: tokens.map(({ name, principal }) => ({ name, principal })),
    async close() {
      const closed = once(server.close(), "close");
      await sessions.close();
      const cutOff = setTimeout(() => server.closeAllConnections(), LAST_WORDS_MS);
      await closed;
      clearTimeout(cutOff);
    },
  };
}
