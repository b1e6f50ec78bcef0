// A scripted model on loopback. It speaks as much of OpenAI's and Anthropic's APIs as Codex and Claude Code need.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** The name under which the clients must know the bridge. */
export const SERVER = "hermes-action";
export const LAST_WORDS = "The script has ended.";

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
}

/** Chooses a call, given the result of the one before it. */
export type Move = (previous: string) => ToolCall;

export interface Model {
  url: string;
  /** The body of each request, as it came. */
  requests: string[];
  /** The result of each call, as the client gave it to the model. */
  results: string[];
}

type Content = string | Block[];
type Event = { type: string } & Record<string, unknown>;

interface Block {
  type?: string;
  text?: string;
  content?: Content;
  output?: Content;
}

interface Body {
  input?: Block[];
  messages?: Block[];
  tools?: unknown[];
}

interface Api {
  resultsIn(body: Body): string[];
  reply(id: string, call?: ToolCall): Event[];
}

const textOf = (content: Content = ""): string =>
  typeof content === "string" ? content : content.map((block) => block.text ?? "").join("\n");

const responses: Api = {
  resultsIn: ({ input = [] }) =>
    input.filter(({ type }) => type === "function_call_output").map(({ output }) => textOf(output)),
  reply(id, call) {
    const namespace = `mcp__${SERVER.replaceAll("-", "_")}`;
    const item = call
      ? { type: "function_call", call_id: id, namespace, name: call.tool, arguments: JSON.stringify(call.args) }
      : { type: "message", role: "assistant", id, content: [{ type: "output_text", text: LAST_WORDS }] };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ];
  },
};

const messages: Api = {
  resultsIn: (body) =>
    (body.messages ?? [])
      .flatMap(({ content }) => (Array.isArray(content) ? content : []))
      .filter(({ type }) => type === "tool_result")
      .map(({ content }) => textOf(content)),
  reply(id, call) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const block = call
      ? { type: "tool_use", id, name: `mcp__${SERVER}__${call.tool}`, input: {} }
      : { type: "text", text: "" };
    const delta = call
      ? { type: "input_json_delta", partial_json: JSON.stringify(call.args) }
      : { type: "text_delta", text: LAST_WORDS };
    return [
      { type: "message_start", message: { id, type: "message", role: "assistant", model: "mock", content: [], usage } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

const APIS: Record<string, Api> = { "/v1/responses": responses, "/v1/messages": messages };

/** The structured content in a result. Clients put notes of their own around it. */
export function dataIn(result = ""): Record<string, unknown> {
  const json = /^\{.*\}$/m.exec(result)?.[0];
  if (!json) throw new Error(`The model got no JSON, but: ${result}`);
  return JSON.parse(json);
}

/** Makes the moves in order and then ends the turn. It stops when the test ends. */
export async function startModel(...moves: Move[]): Promise<Model> {
  const model: Model = { url: "", requests: [], results: [] };

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const api = APIS[request.url?.split("?")[0] ?? ""];
    if (!api || request.method !== "POST") return void response.writeHead(404).end();
    const raw = await text(request);
    const id = `call_${model.requests.push(raw)}`;
    const body: Body = JSON.parse(raw);
    const results = api.resultsIn(body);
    if (results.length > model.results.length) model.results = results;
    // A request without tools is on the side, such as for the conversation's title.
    const call = body.tools?.length ? moves[results.length]?.(results.at(-1) ?? "") : undefined;
    const events = api.reply(id, call).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  }

  const server = createServer((request, response) =>
    // Clients print a 400 and give up, where they would retry a 500.
    answer(request, response).catch((error) => response.writeHead(400).end(String(error))),
  );
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return model;
}
