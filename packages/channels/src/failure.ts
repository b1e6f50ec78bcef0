/** A failed call. It has no cause attached, since the errors of HTTP libraries hold the URL, and so the secret. */
export class ChannelFailure extends Error {
  readonly status?: number;
  /** How long the service asked us to wait. */
  readonly retryAfterMs?: number;

  constructor(message: string, status?: number, retryAfterSeconds?: number) {
    super(message);
    this.status = status;
    this.retryAfterMs = retryAfterSeconds ? retryAfterSeconds * 1000 : undefined;
  }
}

/** Cuts to a number of UTF-16 units, which is how both services count, without splitting a character. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}
