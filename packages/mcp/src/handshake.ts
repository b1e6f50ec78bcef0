// The client's side of the binding, to check a registered server as a coding agent would reach it.
import { isRecord } from "@hermes-action/base";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { CallToolResultSchema, ListToolsResultSchema } from "@modelcontextprotocol/sdk/types.js";

const TIMEOUT_MS = 30_000;

export interface Handshake {
  version: string;
  tools: number;
  /** Why the server cannot delegate, although it answers. */
  fault?: string;
}

/** Connects, lists the tools and asks whether Hermes is there. It throws if the server is not ours or does not answer. */
export async function handshake(transport: Transport, signal?: AbortSignal): Promise<Handshake> {
  const client = new Client({ name: "hermes-action-check", version: "1" });
  const options = { timeout: TIMEOUT_MS, signal };
  try {
    await client.connect(transport, options);
    const { tools } = await client.request({ method: "tools/list" }, ListToolsResultSchema, options);
    if (!tools.some(({ name }) => name === "hermes_prepare"))
      throw new Error("another server answered, which lacks our tools");
    const call = { method: "tools/call", params: { name: "hermes_status", arguments: {} } } as const;
    const { available, error } = (await client.request(call, CallToolResultSchema, options)).structuredContent ?? {};
    const fault = available ? undefined : isRecord(error) ? `${error.message} ${error.hint}` : String(error);
    return { version: client.getServerVersion()?.version ?? "", tools: tools.length, fault };
  } finally {
    await client.close();
  }
}
