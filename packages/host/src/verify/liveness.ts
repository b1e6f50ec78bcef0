import { type Check, checkFrom, fail, pass, warn } from "@hermes-action/base";
import {
  DEFAULT_PROFILE,
  gatewayLog,
  gatewayOf,
  isActive,
  lastTick,
  platformsOf,
  profileHome,
  readCronJobs,
  runsOutsideLaunchd,
  TICK_OVERDUE_MS,
} from "@hermes-action/runtime/home";
import { isBehind } from "../change/restarts.js";
import type { DesiredState } from "../desired/state.js";
import { pollerOf } from "../desired/tokens.js";
import { effectiveProfile } from "../manifest/schema.js";
import { serviceLog } from "../resources/services.js";

const HEALTH_TIMEOUT_MS = 5000;
const STARTING_MS = 60_000;
const APPLY = "hermes-action host apply";

function gatewayCheck({ machine: { root }, hostState, host }: DesiredState, profile: string): Check {
  const id = `gateway:${profile}`;
  const gateway = gatewayOf(root, profile);
  const { owner, pid, startedAt = 0 } = gateway;
  const [log, restart] = [gatewayLog(root, owner), `hermes -p ${owner} gateway restart`];
  if (pid === undefined) {
    const run = host.manifest.services.gateway ? "Run" : "Name services.gateway in the manifest, and run";
    return fail(id, `It is not running, so no bot answers and no cron job starts. ${run}: ${APPLY}\nIts log is ${log}`);
  }
  if (runsOutsideLaunchd(profileHome(root, owner)))
    return fail(
      id,
      `It runs outside launchd, and nothing would restart it. Log in at the screen, and run: hermes -p ${owner} gateway install --force`,
    );
  if (isBehind(root, hostState, profile))
    return fail(id, `It started before the last apply, and so has the old settings and hook. Run: ${restart}`);
  const hasBot = pollerOf(root, profile) !== undefined;
  const platforms = platformsOf(gateway, profile);
  if (hasBot && !platforms)
    return warn(id, `Running as ${pid}, shared. This Hermes does not say whether the bot is connected: write to it.`);
  const { state = "connecting", error } = platforms?.get("telegram") ?? {};
  if (!hasBot || state === "connected") return pass(id, `Running as ${pid}${owner === profile ? "" : ", shared"}.`);
  if (state !== "connecting")
    return fail(id, `Its bot is ${state}${error ? `: ${error}` : ""}. Check the token, and run: ${restart}`);
  if (Date.now() - startedAt < STARTING_MS) return warn(id, "Its bot has not connected yet. Verify again in a minute.");
  return fail(id, `Its bot has not started. Hermes may lack its Telegram extra; see ${log}`);
}

function cronCheck({ machine: { root }, host }: DesiredState, profile: string): Check {
  const id = `cron:${profile}`;
  const home = profileHome(root, profile);
  const { owner, pid, startedAt = 0 } = gatewayOf(root, profile);
  const tick = lastTick(home) ?? 0;
  if (pid === undefined) return fail(id, "No job runs until the profile's gateway does.");
  if (Date.now() - Math.max(tick, startedAt) > TICK_OVERDUE_MS)
    return fail(
      id,
      `The ticker has not run for over ${TICK_OVERDUE_MS / 60_000} minutes. Unless a long job holds it up, run: hermes -p ${owner} gateway restart`,
    );
  if (Date.now() - tick > TICK_OVERDUE_MS) return warn(id, "The ticker has not run yet. Verify again in a minute.");
  const ours = (effectiveProfile(host.manifest, profile).cron ?? []).map(({ name }) => name);
  const paused = readCronJobs(home)
    .filter((job) => ours.includes(String(job.name)) && !isActive(job) && job.state !== "completed")
    .map((job) => `"${job.name}" is paused. Run: hermes -p ${profile} cron resume ${job.id}`);
  return checkFrom(id, paused, "The ticker runs.", warn);
}

export function checkGateway(desired: DesiredState, profile: string): Check[] {
  const { machine, host, gateways } = desired;
  const hasJobs = readCronJobs(profileHome(machine.root, profile)).some(isActive);
  const { telegram, api_server: api, cron = [] } = effectiveProfile(host.manifest, profile);
  const isWarm = profile === DEFAULT_PROFILE && host.manifest.services.warm !== undefined;
  const isNeeded = [...gateways.values()].flat().includes(profile) || hasJobs || telegram || api || isWarm;
  return [
    ...(isNeeded ? [gatewayCheck(desired, profile)] : []),
    ...(hasJobs || cron.length > 0 ? [cronCheck(desired, profile)] : []),
  ];
}

export async function answersOn(port: number): Promise<boolean> {
  const signal = AbortSignal.timeout(HEALTH_TIMEOUT_MS);
  return fetch(`http://127.0.0.1:${port}/healthz`, { signal, redirect: "error" }).then(
    async (response) => (await response.text()).includes('"ok":true'),
    () => false,
  );
}

export async function checkServices({ machine, host, gateways }: DesiredState): Promise<Check[]> {
  const manager = machine.services;
  const { serve, watch } = host.manifest.services;
  const check = async (name: string, unit: string, log: string, port?: number): Promise<Check> => {
    const [id, see] = [`service:${name}`, `See: ${manager.logHint(unit, log)}`];
    if (!(await manager.isRunning(unit))) return fail(id, `${unit} is not running. Run: ${APPLY}\n${see}`);
    if (port && !(await answersOn(port))) return fail(id, `It does not answer on port ${port}. ${see}`);
    return pass(id, `${unit} is running.`);
  };
  const checks: Check[] = [];
  for (const owner of gateways.keys())
    checks.push(await check(`gateway:${owner}`, manager.gatewayId(owner), gatewayLog(machine.root, owner)));
  if (serve) checks.push(await check("serve", manager.ownId("serve"), serviceLog(machine, "serve"), serve.port));
  if (watch) checks.push(await check("watch", manager.ownId("watch"), serviceLog(machine, "watch")));
  return checks;
}
