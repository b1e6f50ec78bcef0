import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { ANSWER } from "../scene.mjs";

const MESSAGE = { role: "assistant", content: ANSWER };
const USAGE = { prompt_tokens: 100, completion_tokens: 4, total_tokens: 104 };

async function reply(request, response) {
  const body = await text(request);
  const send = (status, data) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(data));
  if (request.url.endsWith("/models")) return send(200, { data: [{ id: "instant", context_length: 1_000_000 }] });
  if (!request.url.endsWith("/chat/completions")) return send(404, {});

  const { model, stream } = JSON.parse(body);
  const completion = (object, choice) => ({ id: "1", created: 1, model, object, choices: [{ index: 0, ...choice }] });
  if (!stream)
    return send(200, { ...completion("chat.completion", { message: MESSAGE, finish_reason: "stop" }), usage: USAGE });
  const chunks = [
    completion("chat.completion.chunk", { delta: MESSAGE }),
    { ...completion("chat.completion.chunk", { delta: {}, finish_reason: "stop" }), usage: USAGE },
  ];
  const events = [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
}

/** An OpenAI-compatible model on loopback that answers at once. Returns its base URL. */
export async function serveModel() {
  const server = createServer((request, response) => reply(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/v1`;
}
