// Whether a service's key works, by one request that changes nothing.
import { invalidRequest, isRecord, own, withTimeout } from "@hermes-action/base";
import type { Dialogue } from "./interview.js";

const TIMEOUT_MS = 10_000;
/** Slack answers each of these with HTTP 200. */
const SLACK_REFUSALS = /^(invalid_auth|not_authed|account_inactive|token_(revoked|expired))$/;

interface Service {
  name: string;
  /** How its keys start. Any other text may be another service's secret, and is sent nowhere. */
  starts: string[];
  url: string;
  headers?: Record<string, string>;
}

const SERVICES: Readonly<Record<string, Service>> = {
  SLACK_USER_TOKEN: { name: "Slack", starts: ["xoxp-", "xoxe.xoxp-"], url: "https://slack.com/api/auth.test" },
  NOTION_TOKEN: {
    name: "Notion",
    starts: ["ntn_", "secret_"],
    url: "https://api.notion.com/v1/users/me",
    headers: { "notion-version": "2022-06-28" },
  },
  // Not sk_, which can always refund.
  STRIPE_RESTRICTED_KEY: { name: "Stripe", starts: ["rk_"], url: "https://api.stripe.com/v1/balance" },
  GITHUB_MCP_TOKEN: { name: "GitHub", starts: ["github_pat_", "ghp_", "gho_"], url: "https://api.github.com/user" },
  FIRECRAWL_API_KEY: { name: "Firecrawl", starts: ["fc-"], url: "https://api.firecrawl.dev/v2/team/credit-usage" },
};

/** Undefined if the service has not said. A restricted key may lack the right to this very request. */
async function isAccepted({ url, headers }: Service, key: string, signal: AbortSignal): Promise<boolean | undefined> {
  const response = await fetch(url, {
    headers: { ...headers, authorization: `Bearer ${key}` },
    redirect: "error",
    signal,
  }).catch(() => undefined);
  const body: unknown = await response?.json().catch(() => undefined);
  if (response?.status === 401 || (isRecord(body) && SLACK_REFUSALS.test(String(body.error)))) return false;
  return isRecord(body) && (response?.ok || response?.status === 403) ? true : undefined;
}

/** Throws for a key that cannot work. A service that is down does not hold up the set-up. */
export async function checkServiceKey(secret: string, key: string, dialogue: Dialogue): Promise<void> {
  const service = own(SERVICES, secret);
  if (!service) return;
  const { name, starts } = service;
  if (!starts.some((start) => key.startsWith(start)))
    throw invalidRequest(`That cannot be ${secret}.`, `The one from ${name} starts with ${starts.join(" or ")}.`);
  const asking = withTimeout(TIMEOUT_MS, (signal) => isAccepted(service, key, signal), dialogue.signal);
  const verdict = await dialogue.during(`Asking ${name}`, asking);
  if (verdict === false)
    throw invalidRequest(`${name} does not accept ${secret}.`, "Copy it again, or make a new one.");
  if (verdict === undefined) dialogue.warn(`${name} gave no answer, so ${secret} is kept without a check.`);
}
