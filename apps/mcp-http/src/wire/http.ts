import type { IncomingMessage } from "node:http";
import { BridgeError, type ErrorCode, exceededLimit, InvalidInput } from "@hermes-action/base";

export const MAX_BODY_BYTES = 4 * 1024 * 1024;

/** Any other code has the status 400. */
const CODES_OF_STATUS: Readonly<Record<number, readonly ErrorCode[]>> = {
  401: ["unauthorized"],
  403: ["not_allowed", "channel_not_allowed", "yolo_not_allowed", "banned_provider", "nested_call"],
  404: [
    "job_not_found",
    "approval_not_found",
    "action_not_found",
    "grant_not_found",
    "schedule_not_found",
    "run_not_found",
    "session_not_found",
    "token_not_found",
    "device_not_found",
  ],
  409: [
    "idempotency_conflict",
    "approval_used",
    "approval_rejected",
    "approval_being_revised",
    "approval_expired",
    "confirmation_required",
    "paused",
    "budget_spent",
    "cancelled",
  ],
  410: ["result_expired", "cursor_expired"],
  413: ["context_too_large", "prompt_too_large"],
  429: ["too_many_requests", "queue_full", "approvals_full"],
  500: ["internal"],
  503: [
    "host_unreachable",
    "invalid_config",
    "untrusted_config",
    "missing_secret",
    "hermes_unavailable",
    "plugin_unavailable",
    "queue_unavailable",
    "state_unavailable",
    "audit_unavailable",
    "store_corrupt",
    "store_too_new",
  ],
};

export function statusOf(code: ErrorCode): number {
  return Number(Object.entries(CODES_OF_STATUS).find(([, codes]) => codes.includes(code))?.[0] ?? 400);
}

/** A refusal of the server's own, whose status may say more than its code. */
export class HttpRefusal extends BridgeError {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, code: ErrorCode, message: string, hint: string, headers: Record<string, string> = {}) {
    super(code, message, hint);
    this.status = status;
    this.headers = headers;
  }
}

export const shuttingDown = (): HttpRefusal =>
  new HttpRefusal(503, "host_unreachable", "The server is shutting down.", "Try again when it is back.");

export function jsonResponse(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return Response.json(body, { status, headers: { "Cache-Control": "no-store", ...headers } });
}

export function refusalBody(error: BridgeError): object {
  return { error: { ...error.toJSON(), ...(error instanceof InvalidInput && { problems: error.problems }) } };
}

export const isApiPath = (path: string): boolean => /^\/v1([/?]|$)/.test(path);

/** In the API's form under /v1, and elsewhere in JSON-RPC's, which MCP clients show. */
export function refusalResponse(path: string, error: BridgeError): Response {
  const { status, headers } = error instanceof HttpRefusal ? error : { status: statusOf(error.code), headers: {} };
  const rpc = { jsonrpc: "2.0", id: null, error: { code: -32000, message: `${error.message} ${error.hint}` } };
  return jsonResponse(isApiPath(path) ? refusalBody(error) : rpc, status, headers);
}

const badBody = (status: number, message: string): HttpRefusal =>
  new HttpRefusal(status, "invalid_request", message, status === 413 ? "Send less." : "Send one JSON object.");

export function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const refuse = (): void => reject(badBody(413, `A body may have at most ${maxBytes} bytes.`));
    const brokeOff = (): void => reject(badBody(400, "The body broke off."));
    if (Number(request.headers["content-length"]) > maxBytes) return refuse();
    if (request.destroyed) return brokeOff();
    // The rest of an oversized body is read and dropped; closing on it would cut off our answer.
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
      else refuse();
    });
    request.once("error", brokeOff);
    request.once("end", () => {
      try {
        const text = new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
        const body: unknown = JSON.parse(text);
        const exceeded = exceededLimit(body);
        if (exceeded) reject(badBody(413, `The body ${exceeded}.`));
        else resolve(body);
      } catch {
        reject(badBody(400, "The body is not JSON in UTF-8."));
      }
    });
  });
}
