import type { IncomingMessage, ServerResponse } from "node:http";
import { exceededLimit } from "@hermes-action/base";

const MAX_BODY_BYTES = 4 * 1024 * 1024;

export class HttpRefusal extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: object,
  headers: Record<string, string> = {},
): void {
  response.writeHead(status, { "Content-Type": "application/json", "Cache-Control": "no-store", ...headers });
  response.end(JSON.stringify(body));
}

export function sendRefusal(response: ServerResponse, { status, message, headers }: HttpRefusal): void {
  sendJson(response, status, { jsonrpc: "2.0", id: null, error: { code: -32000, message } }, headers);
}

export function readJsonBody(request: IncomingMessage): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (): void => reject(new HttpRefusal(413, `A body may have at most ${MAX_BODY_BYTES} bytes.`));
    if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) return refuse();
    // The rest of an oversized body is read and dropped; closing on it would cut off our answer.
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      else refuse();
    });
    request.once("error", () => reject(new HttpRefusal(400, "The body broke off.")));
    request.once("end", () => {
      try {
        const text = new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
        const body: unknown = JSON.parse(text);
        const exceeded = exceededLimit(body);
        if (exceeded) reject(new HttpRefusal(413, `The body ${exceeded}.`));
        else resolve(body);
      } catch {
        reject(new HttpRefusal(400, "The body is not JSON in UTF-8."));
      }
    });
  });
}
