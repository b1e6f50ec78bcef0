import { foreignAddress } from "@hermes-action/base";
import { type Handshake, handshake, type ListedTool, listTools } from "@hermes-action/mcp/client";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/** Gives its session back when it closes, since a server has only so many. */
class SessionEndingTransport extends StreamableHTTPClientTransport {
  override async close(): Promise<void> {
    await this.terminateSession().catch(() => {});
    await super.close();
  }
}

async function transportTo(url: string, headers: Record<string, string>): Promise<SessionEndingTransport> {
  const foreign = await foreignAddress(url);
  if (foreign) throw new Error(`${new URL(url).hostname} leads to ${foreign}, off the tailnet, so nothing was sent`);
  return new SessionEndingTransport(new URL(url), { requestInit: { headers, redirect: "error" } });
}

export async function handshakeOnHttp(
  url: string,
  token: string | undefined,
  signal?: AbortSignal,
): Promise<Handshake> {
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
  return handshake(await transportTo(url, headers), signal);
}

export async function listToolsOnHttp(
  { url, headers }: { url: string; headers: Record<string, string> },
  signal?: AbortSignal,
): Promise<ListedTool[]> {
  return listTools(await transportTo(url, headers), signal);
}
