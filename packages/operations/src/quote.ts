import { clip } from "@hermes-action/channels";

const MAX_QUOTE = 300;
const SHORTEST_SECRET = 8;
// A bot token, a credential in a header or URL, Slack's webhook, and the keys of most providers.
const SECRET_FORMS =
  /\d{6,}:[\w-]{20,}|(?<=bearer |(?:key|token|secret)=)[\w.~+/-]{8,}|\b(?:sk|xai|xox\w|ghp)[-_][\w-]{16,}|(?<=:\/\/[^\s:/@]{0,99}:)[^\s/@]+(?=@)|(?<=hooks\.slack\.com\/services\/)[\w/]+/gi;

/** Without the secrets that errors like to repeat: those that are given, and whatever has the form of one. */
export function mask(text: string, secrets: readonly (string | undefined)[] = []): string {
  return secrets
    .filter((secret): secret is string => (secret?.length ?? 0) >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "***"), text)
    .replace(SECRET_FORMS, "***");
}

/** Another program's words for an alert: one short line, masked. */
export function quote(words: unknown, secrets: readonly (string | undefined)[] = []): string {
  return clip(mask(String(words), secrets).replace(/\s+/g, " ").trim(), MAX_QUOTE);
}
