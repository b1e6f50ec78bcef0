import { existsSync } from "node:fs";
import { own, pass, warn } from "@hermes-action/base";
import {
  BOT_TOKEN,
  gatewayOf,
  gatewayPidPath,
  isActive,
  platformsOf,
  readCronJobs,
  readEnvFile,
} from "@hermes-action/runtime/home";
import { problem } from "../worded.js";
import { type Finding, type ProfileView, quoteHermes } from "./probe.js";

const LEFT_OVER_MS = 60_000;

const hasBot = ({ home }: ProfileView): boolean => Boolean(readEnvFile(home).get(BOT_TOKEN)?.value);

/** Hermes removes the pid file when it is stopped, so one that is left means a crash. */
function needsGateway(view: ProfileView): boolean {
  const { telegram, api_server, cron = [] } = own(view.host.manifest.profiles, view.profile) ?? {};
  if (telegram || api_server || cron.length > 0 || existsSync(gatewayPidPath(view.home))) return true;
  return hasBot(view) || readCronJobs(view.home).some(isActive);
}

/** For what only a running gateway can tell. Its problems go on while it is down, and end if nothing needs it. */
export const withoutGateway = (view: ProfileView): Finding => (needsGateway(view) ? undefined : []);

export function checkGateway(view: ProfileView): Finding {
  const { host, profile } = view;
  const id = `gateway:${profile}`;
  const { owner, pid, state } = gatewayOf(host.root, profile);
  if (pid !== undefined) return [pass(id, `The gateway runs, as process ${pid}.`)];
  if (!needsGateway(view)) return [];
  const words = state.exit_reason ? quoteHermes(view.home, state.exit_reason) : "";
  return [problem(id, (t) => t.gatewayDown(profile, words && t.hermesSays(words), owner))];
}

export function checkBots(view: ProfileView): Finding {
  const { host, profile } = view;
  const gateway = gatewayOf(host.root, profile);
  // What a dead gateway last wrote says nothing about now.
  if (gateway.pid === undefined) return withoutGateway(view);
  const reported = platformsOf(gateway, profile);
  if (!reported) {
    const unknown = "The shared gateway of this Hermes does not say whether this bot is connected.";
    return hasBot(view) ? [warn(`bot:${profile}:telegram`, unknown)] : [];
  }
  // Hermes keeps the entry of a platform that has since been taken out.
  const leftOverBefore = (gateway.startedAt ?? 0) - LEFT_OVER_MS;
  const current = [...reported].flatMap(([platform, { updatedAt }]) => (updatedAt < leftOverBefore ? [] : platform));
  const isWanted = own(host.manifest.profiles, profile)?.telegram && reported.has("telegram");
  const platforms = new Set([...current, ...(isWanted || hasBot(view) ? ["telegram"] : [])]);
  return [...platforms].map((platform) => {
    const id = `bot:${profile}:${platform}`;
    const { state = "not started", error } = reported.get(platform) ?? {};
    if (state === "connected") return pass(id, "It is connected.");
    const words = error ? quoteHermes(view.home, error) : "";
    const bot = { platform, profile, state, owner: gateway.owner };
    return problem(id, (t) => t.botDown({ ...bot, reason: words && t.hermesSays(words) }));
  });
}
