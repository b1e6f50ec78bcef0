import { ChannelFailure, clip } from "./failure.js";

const MAX_TEXT = 7000;
const TIMEOUT_MS = 15_000;
const ESCAPES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Posts plain text to an incoming webhook: no markup, mentions or link previews. */
export async function postToSlack(webhook: string, text: string): Promise<void> {
  const escaped = clip(text, MAX_TEXT).replace(/[&<>]/g, (character) => ESCAPES[character] ?? "");
  const body = JSON.stringify({
    text: escaped,
    mrkdwn: false,
    parse: "none",
    link_names: false,
    unfurl_links: false,
    unfurl_media: false,
  });
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body, redirect: "error" } as const;
  const response = await fetch(webhook, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new ChannelFailure("Slack cannot be reached. Check the network, and the webhook's URL.");
  });
  const reason = /^\w{1,60}$/.exec(await response.text().catch(() => ""))?.[0] ?? "";
  if (response.ok) return;
  throw new ChannelFailure(
    `Slack answered ${response.status} ${reason}`.trim(),
    response.status,
    Number(response.headers.get("retry-after")),
  );
}
