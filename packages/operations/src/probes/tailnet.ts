import { DAY_MS, pass, warn } from "@hermes-action/base";
import { KEY_NOTICE_MS, OPERATOR_FIX, type TailnetHealth, tailnetHealth } from "@hermes-action/host";
import { problem } from "../worded.js";
import type { Finding, View } from "./probe.js";

/** Both probes of a round share one answer. */
const answers = new WeakMap<View, Promise<TailnetHealth | undefined>>();

async function healthIn(view: View): Promise<TailnetHealth | undefined> {
  if (view.host.manifest.services.tailscale && !answers.has(view)) answers.set(view, tailnetHealth(view.host.env));
  return answers.get(view);
}

export async function checkTailnet(view: View): Promise<Finding> {
  const health = await healthIn(view);
  if (!health) return [];
  if ("fault" in health) return [problem("tailscale", (t) => t.offTailnet(health.fault))];
  return [pass("tailscale", "It is up."), ...(health.lacksOperator ? [warn("tailscale:operator", OPERATOR_FIX)] : [])];
}

export async function checkTailnetKey(view: View): Promise<Finding> {
  const [id, health] = ["tailscale:key", await healthIn(view)];
  if (!health) return [];
  // A machine that is logged out says nothing of its key, and that is no renewal.
  if ("fault" in health) return undefined;
  if (health.keyExpiresAt === undefined) return [pass(id, "It never expires.")];
  const leftMs = health.keyExpiresAt - view.now;
  const days = Math.max(0, Math.floor(leftMs / DAY_MS));
  return [leftMs < KEY_NOTICE_MS ? problem(id, (t) => t.keyExpires(days)) : pass(id, `It lasts ${days} more days.`)];
}
