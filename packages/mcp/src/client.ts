// The client's side of the binding: to check our own server as a coding agent would reach it, or see what another offers.
import { isRecord } from "@hermes-action/base";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { CallToolResultSchema, ListToolsResultSchema } from "@modelcontextprotocol/sdk/types.js";

const HANDSHAKE_TIMEOUT_MS = 30_000;
// npx may have to fetch the server first.
const LISTING_TIMEOUT_MS = 120_000;
const MAX_PAGES = 50;

export interface Handshake {
  version: string;
  tools: number;
  /** Why the server cannot delegate, although it answers. */
  fault?: string;
}

export interface ListedTool {
  name: string;
  description?: string;
  readOnlyHint?: boolean;
}

async function connectAndList(client: Client, transport: Transport, options: RequestOptions): Promise<ListedTool[]> {
  const tools: ListedTool[] = [];
  await client.connect(transport, options);
  for (let page = 0, cursor: string | undefined; page < MAX_PAGES; page++) {
    const listed = await client.request({ method: "tools/list", params: { cursor } }, ListToolsResultSchema, options);
    for (const { name, description, annotations } of listed.tools)
      tools.push({ name, description, readOnlyHint: annotations?.readOnlyHint });
    cursor = listed.nextCursor;
    if (!cursor) return tools;
  }
  throw new Error(`its list of tools has more than ${MAX_PAGES} pages`);
}

/** It calls no tool. */
export function listTools(transport: Transport, signal?: AbortSignal): Promise<ListedTool[]> {
  const client = new Client({ name: "hermes-action", version: "1" });
  return connectAndList(client, transport, { timeout: LISTING_TIMEOUT_MS, signal }).finally(() => client.close());
}

/** Connects, lists the tools and asks whether Hermes is there. It throws if the server is not ours or does not answer. */
export async function handshake(transport: Transport, signal?: AbortSignal): Promise<Handshake> {
  const client = new Client({ name: "hermes-action-check", version: "1" });
  const options = { timeout: HANDSHAKE_TIMEOUT_MS, signal };
  try {
    const tools = await connectAndList(client, transport, options);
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
