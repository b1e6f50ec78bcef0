import { clip } from "@hermes-action/channels";

const MAX_QUOTE = 300;
const SHORTEST_SECRET = 8;
// A bot token, a credential in a header or URL, and the keys of most providers.
const SECRET_FORMS =
  /\d{6,}:[\w-]{20,}|(?<=bearer |(?:key|token|secret)=)[\w.~+/-]{8,}|\b(?:sk|xai|xox\w|ghp)[-_][\w-]{16,}/gi;

/** Another program's words for an alert: one short line, without the secrets that errors like to repeat. */
export function quote(words: unknown, secrets: Iterable<string | undefined>): string {
  const known = [...secrets].filter((secret): secret is string => (secret?.length ?? 0) >= SHORTEST_SECRET);
  const masked = known
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, "***"), String(words));
  return clip(masked.replace(SECRET_FORMS, "***").replace(/\s+/g, " ").trim(), MAX_QUOTE);
}
