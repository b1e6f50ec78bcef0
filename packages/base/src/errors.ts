import * as v from "valibot";

export const ERROR_CODES = [
  "invalid_request",
  "invalid_config",
  "untrusted_config",
  "unknown_preset",
  "yolo_not_allowed",
  "banned_provider",
  "nested_call",
  "invalid_context",
  "context_too_large",
  "invalid_attachment",
  "file_unavailable",
  "prompt_too_large",
  "invalid_schema",
  "invalid_output",
  "mode_violation",
  "hermes_unavailable",
  "plugin_unavailable",
  "file_exists",
  "install_refused",
  "install_failed",
  "host_failed",
  "state_unavailable",
  "audit_unavailable",
  "store_corrupt",
  "store_too_new",
  "budget_spent",
  "queue_full",
  "queue_unavailable",
  "missing_secret",
  "idempotency_conflict",
  "ambiguous_id",
  "job_not_found",
  "job_failed",
  "session_not_found",
  "result_expired",
  "preparation_failed",
  "approval_not_found",
  "action_not_found",
  "grant_not_found",
  "schedule_not_found",
  "token_not_found",
  "device_not_found",
  "cursor_expired",
  "too_many_requests",
  "approval_used",
  "approval_rejected",
  "approval_being_revised",
  "approval_expired",
  "approvals_full",
  "unauthorized",
  "host_unreachable",
  "not_allowed",
  "channel_not_allowed",
  "confirmation_required",
  "unknown_pipeline",
  "run_not_found",
  "route_failed",
  "check_failed",
  "paused",
  "cancelled",
  "internal",
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

export const ErrorInfo = v.object({
  code: v.picklist(ERROR_CODES),
  /** What went wrong. */
  message: v.string(),
  /** What to do about it. */
  hint: v.string(),
});
export type ErrorInfo = v.InferOutput<typeof ErrorInfo>;

/** Every refusal. Branch on `code`, which is stable; the wording is not. */
export class BridgeError extends Error {
  override readonly name = "BridgeError";
  readonly code: ErrorCode;
  readonly hint: string;

  constructor(code: ErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }

  /** The status that the command line exits with. */
  get exitCode(): number {
    return this.code === "hermes_unavailable" ? 127 : 1;
  }

  toJSON(): ErrorInfo {
    return { code: this.code, message: this.message, hint: this.hint };
  }
}

export function invalidRequest(message: string, hint: string): BridgeError {
  return new BridgeError("invalid_request", message, hint);
}

/** Input that breaks a rule. A frontend with other names for the fields words `problems` in its own. */
export class InvalidInput extends BridgeError {
  readonly problems: readonly { field: string; rule: string }[];

  constructor(problems: InvalidInput["problems"], nameOf = (field: string): string => `"${field}"`) {
    const sentences = problems.map(({ field, rule }) => `${field ? nameOf(field) : "It"} ${rule}`);
    super("invalid_request", `The request is not valid: ${sentences.join(" ")}`, "Correct it and try again.");
    this.problems = problems;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is BridgeError {
  return error instanceof BridgeError && codes.includes(error.code);
}

export const KEEP_OFFLINE =
  "Make its folder available offline in Google Drive, or keep it downloaded in iCloud Drive or OneDrive";

/** macOS' answer to a background process that may not download a file. Node has no name for its number. */
const isPlaceholder = (error: unknown): boolean => /^(EDEADLK|Unknown system error -11)$/.test(systemCode(error) ?? "");

export function messageOf(error: unknown): string {
  if (isPlaceholder(error)) {
    const { path = "it" } = error as NodeJS.ErrnoException;
    return `${path} is only in the cloud, and macOS lets no background process download it (EDEADLK). ${KEEP_OFFLINE}`;
  }
  return error instanceof Error ? error.message : String(error);
}

/** What went wrong and, where we know it, what to do. */
export function faultOf(error: unknown): string {
  return error instanceof BridgeError ? `${error.message} ${error.hint}`.trim() : messageOf(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function toBridgeError(error: unknown): BridgeError {
  if (error instanceof BridgeError) return error;
  if (isPlaceholder(error)) return new BridgeError("invalid_context", `${messageOf(error)}.`, "Then try again.");
  const hint = "This is probably a fault in hermes-action. Please report it.";
  return new BridgeError("internal", messageOf(error), hint, { cause: error });
}

/** Undefined if `read` throws, for a caller that can do without its answer. */
export function unlessFaulty<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Undefined if `read` is refused with one of these codes. Any other error is thrown. */
export function unlessRefused<T>(codes: readonly ErrorCode[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, ...codes)) return undefined;
    throw error;
  }
}
