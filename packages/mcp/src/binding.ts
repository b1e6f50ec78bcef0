// Only this file, client.ts and the vault's binding know the SDK.
import "./zod-settings.js";
import { setMaxListeners } from "node:events";
import { setTimeout as delay, setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Env, VERSION } from "@hermes-action/base";
import { Client } from "@hermes-action/core/internal";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListRootsResultSchema,
  ListToolsRequestSchema,
  McpError,
  ResultSchema,
  type ServerNotification,
  type ServerRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { callTool, type Port } from "./call-tool.js";
import { INSTRUCTIONS, listTools, SERVER_NAME, type ToolListing } from "./catalogue.js";
import { answerOf, FORM_OPEN_MS, type Form, type FormAnswer } from "./support/confirmation.js";
import type { Reply } from "./support/tool.js";

const ROOTS_TIMEOUT_MS = 3000;

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

export interface ServerOptions {
  cwd: string;
  env: Env;
  configPath?: string;
}

export interface ConnectionOptions extends ServerOptions {
  agent: {
    transport: "mcp-stdio" | "mcp-http";
    /** Without one, it is the local user. */
    principal?: string;
    /** Variables that hold the server's own tokens. */
    secretNames?: readonly string[];
  };
  /** The client is shown no form, and so can pass on no yes. */
  withoutForms?: boolean;
  /** A cancelled call gets no reply, so whatever the transport holds open for it must be freed. */
  onCancelled?(requestId: string | number): void;
}

function toResult({ data, text = [], failed }: Reply): CallToolResult {
  const json = JSON.stringify(data);
  const blocks = text.length > 0 ? text : [json];
  return {
    content: blocks.map((block) => ({ type: "text", text: block })),
    structuredContent: JSON.parse(json),
    ...(failed && { isError: true }),
  };
}

/** One client's connection, on any transport. */
export class McpConnection {
  readonly #options: ConnectionOptions;
  readonly #server = new Server(
    { name: SERVER_NAME, version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  readonly #leaving = new AbortController();
  readonly #calls = new Set<Promise<unknown>>();
  #hasAsked = false;

  constructor(options: ConnectionOptions) {
    this.#options = options;
    setMaxListeners(0, this.#leaving.signal);
    this.#server.setRequestHandler(ListToolsRequestSchema, async (_, extra) => this.#track(this.#listTools(extra)));
    this.#server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
      const port = this.#portFor(extra);
      const reply = await this.#track(callTool(params.name, params.arguments, port));
      if (port.wasCancelled()) options.onCancelled?.(extra.requestId);
      return toResult(reply);
    });
  }

  connect(transport: Transport): Promise<void> {
    return this.#server.connect(transport);
  }

  /** Calls that wait for a job answer with its id, and the jobs go on. It waits at most `patienceMs` for them. */
  async close(patienceMs: number): Promise<void> {
    // A request that has just been read reaches its handler a moment later.
    await setImmediate();
    this.#leaving.abort();
    await Promise.race([Promise.allSettled(this.#calls), delay(patienceMs, undefined, { ref: false })]);
    await setImmediate();
    await this.#server.close();
  }

  #track<T>(call: Promise<T>): Promise<T> {
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  #connect(role: "agent" | "approver", extra: Extra): Client {
    const { cwd, env, configPath, agent } = this.#options;
    const options = { cwd, env, configPath, secretNames: agent.secretNames, roots: () => this.#roots(extra) };
    return new Client({ id: agent.principal, role, via: agent.transport }, options);
  }

  async #listTools(extra: Extra): Promise<{ tools: ToolListing[] }> {
    try {
      return { tools: listTools(await this.#connect("agent", extra).call("agentSettings", {})) };
    } catch {
      return { tools: listTools(undefined) };
    }
  }

  #portFor(extra: Extra): Port {
    const progressToken = extra._meta?.progressToken;
    let progress = 0;
    let cancelled = extra.signal.aborted;
    // The SDK aborts this signal on a closed connection too, and lets go of the transport right afterwards.
    extra.signal.addEventListener("abort", () =>
      queueMicrotask(() => {
        cancelled = this.#server.transport !== undefined;
      }),
    );
    return {
      connect: (role) => this.#connect(role, extra),
      signal: AbortSignal.any([extra.signal, this.#leaving.signal]),
      wasCancelled: () => cancelled,
      clientName: this.#server.getClientVersion()?.name,
      showForm: (form, signal) => this.#showForm(form, signal, extra),
      reportProgress(message) {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        extra.sendNotification({ method: "notifications/progress", params }).catch(() => {});
      },
    };
  }

  async #roots(extra: Extra): Promise<string[]> {
    if (!this.#server.getClientCapabilities()?.roots) return [];
    try {
      const { roots } = await extra.sendRequest({ method: "roots/list" }, ListRootsResultSchema, {
        timeout: ROOTS_TIMEOUT_MS,
      });
      return roots.map(({ uri }) => fileURLToPath(uri));
    } catch {
      // Fewer roots only means that more is refused.
      return [];
    }
  }

  async #showForm(form: Form, signal: AbortSignal, extra: Extra): Promise<FormAnswer> {
    if (this.#options.withoutForms) return "withheld";
    if (!this.#server.getClientCapabilities()?.elicitation?.form) return "unsupported";
    // Clients built on this SDK ignore the cancellation of request 0, and would leave that form on the screen.
    if (!this.#hasAsked)
      extra.sendRequest({ method: "ping" }, ResultSchema, { timeout: ROOTS_TIMEOUT_MS }).catch(() => {});
    this.#hasAsked = true;

    // The SDK would send a cancellation even for a form that has been answered.
    const withdraw = new AbortController();
    const onAbort = (): void => withdraw.abort("The form is no longer needed.");
    signal.addEventListener("abort", onAbort);
    try {
      signal.throwIfAborted();
      const options = { signal: withdraw.signal, timeout: FORM_OPEN_MS };
      return answerOf(await extra.sendRequest({ method: "elicitation/create", params: form }, ResultSchema, options));
    } catch (error) {
      return error instanceof McpError && error.code === ErrorCode.RequestTimeout && !signal.aborted
        ? "unanswered"
        : "dismissed";
    } finally {
      signal.removeEventListener("abort", onAbort);
    }
  }
}
