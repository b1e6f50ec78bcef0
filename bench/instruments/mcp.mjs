import { ok } from "node:assert";
import { createInterface } from "node:readline";

/** Shakes hands with a server on stdio. It is this small so that the client's own time hardly counts. */
export async function connect(running) {
  const waiting = new Map();
  let lastId = 0;
  createInterface({ input: running.child.stdout }).on("line", (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });
  running.finished.then(({ stderr }) => {
    for (const settle of waiting.values()) settle({ error: `The server ended: ${stderr}` });
  });
  const send = (message) => running.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

  async function request(method, params) {
    send({ id: ++lastId, method, params });
    const reply = await new Promise((resolve) => waiting.set(lastId, resolve));
    if (!reply.result || reply.result.isError) throw new Error(`${method} failed: ${JSON.stringify(reply)}`);
    return reply.result;
  }

  const clientInfo = { name: "bench", version: "1" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  return { request, call: (name, args) => request("tools/call", { name, arguments: args }) };
}

export async function listToolsAndLeave(running) {
  const { tools } = await (await connect(running)).request("tools/list", {});
  ok(tools.some(({ name }) => name === "hermes_run"));
  running.child.stdin.end();
}
