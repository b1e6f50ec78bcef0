import { type Handshake, handshake } from "@hermes-action/mcp/handshake";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export type { Handshake };

export async function shakeHandsOnStdio(
  server: { command: string; args: string[]; env: Record<string, string> },
  signal?: AbortSignal,
): Promise<Handshake> {
  // In no project, so that only the user's own config counts.
  const transport = new StdioClientTransport({ ...server, cwd: "/", stderr: "pipe" });
  let stderr = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    stderr = (stderr + chunk.toString()).slice(-4000);
  });
  return handshake(transport, signal).catch((error: Error) => {
    const cause = /^.*error\b.*$/im.exec(stderr)?.[0].slice(0, 300);
    throw new Error(cause ? `${error.message} (${cause})` : error.message);
  });
}
