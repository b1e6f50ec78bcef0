// An answer of any size, as each of Hermes' three outputs would carry it.
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

// Mostly ASCII with a little beyond Latin-1 is the worst for V8, which then keeps two bytes for every character.
export const LINE = `${"The answer goes on and on, and nothing that it says is new. ".repeat(4)}It "ends" with 語 and 🙂.\n`;
const PIECE = LINE.repeat(200);
const ESCAPED = JSON.stringify(PIECE).slice(1, -1);
// As Python's json.dumps writes it.
const ASCII = ESCAPED.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);

function* repeated(text, bytes) {
  const chunk = Buffer.from(text);
  for (let sent = 0; sent < bytes; sent += Buffer.byteLength(PIECE)) yield chunk;
}

/** A stream has the answer twice: in pieces, and then whole in its last event. */
function* streamJson(bytes) {
  yield* repeated(`{"type": "text", "text": "${ESCAPED}"}\n`, bytes);
  yield '{"type": "result", "exit_code": 0, "text": "';
  yield* repeated(ESCAPED, bytes);
  yield '"}\n';
}

function* serverEvents(bytes) {
  yield* repeated(`data: {"event": "message.delta", "delta": "${ASCII}"}\n\n`, bytes);
  yield 'data: {"event": "run.completed", "output": "';
  yield* repeated(ASCII, bytes);
  yield '"}\n\n';
}

export async function actAsHermes({ bytes, streams }) {
  const words = process.argv.slice(2).join(" ");
  if (words === "--version") console.log(`Hermes Agent v${streams ? "0.21.0" : "0.18.2"}`);
  else if (words === "chat --help") console.log(streams ? "--format {text,stream-json}" : "usage: hermes chat");
  else await pipeline(Readable.from(streams ? streamJson(bytes) : repeated(PIECE, bytes)), process.stdout);
}

export async function serveFlood(bytes) {
  const server = createServer((request, response) => {
    request.resume();
    if (request.method === "POST") response.writeHead(202).end('{"run_id": "run_1"}');
    else Readable.from(serverEvents(bytes)).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
