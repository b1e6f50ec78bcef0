import { type Handshake, handshake, type ListedTool, listTools } from "@hermes-action/mcp/client";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export type { Handshake };

interface Program {
  command: string;
  args: string[];
  env: Record<string, string>;
}

function talkTo<T>(
  server: Program,
  talk: (transport: StdioClientTransport) => Promise<T>,
  maxCause?: number,
): Promise<T> {
  // In no project, so that only the user's own config counts.
  const transport = new StdioClientTransport({ ...server, cwd: "/", stderr: "pipe" });
  let stderr = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    stderr = (stderr + chunk.toString()).slice(-4000);
  });
  return talk(transport).catch((error: Error) => {
    const cause = /^.*error\b.*$/im.exec(stderr)?.[0];
    throw new Error(cause ? `${error.message} (${cause.slice(0, maxCause)})` : error.message);
  });
}

export function handshakeOnStdio(server: Program, signal?: AbortSignal): Promise<Handshake> {
  return talkTo(server, (transport) => handshake(transport, signal), 300);
}

/** Its error is not shortened, so that the caller can find whole secrets in it. */
export function listToolsOnStdio(server: Program, signal?: AbortSignal): Promise<ListedTool[]> {
  return talkTo(server, (transport) => listTools(transport, signal));
}
