export const MAX_ANSWER_BYTES = 16 * 1024 * 1024;
export const MAX_DIAGNOSTIC_BYTES = 256 * 1024;
/** One event or reply: room for a whole answer and its JSON escapes. */
export const MAX_JSON_BYTES = MAX_ANSWER_BYTES + 4 * 1024 * 1024;

export const TRUNCATED = `Hermes' output was truncated; at most ${MAX_ANSWER_BYTES / 1024 / 1024} MiB are kept.`;
