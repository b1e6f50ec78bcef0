import { type Check, fail, pass, warn } from "@hermes-action/base";
import {
  DEFAULT_PROFILE,
  gatewayLog,
  gatewayOf,
  isActive,
  lastTick,
  platformState,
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
import { serviceManager } from "../services/choose.js";

const HEALTH_TIMEOUT_MS = 5000;
const STARTING_MS = 60_000;
const APPLY = "hermes-action host apply";

function gatewayCheck({ machine, hostState, host }: DesiredState, profile: string): Check {
  const id = `gateway:${profile}`;
  const gateway = gatewayOf(machine.root, profile);
  const { owner, pid } = gateway;
  const restart = `hermes -p ${owner} gateway restart`;
  if (pid === undefined) {
    const fix = host.manifest.services.gateway
      ? `Run: ${APPLY}`
      : `Name services.gateway in the manifest, and run: ${APPLY}`;
    return fail(
      id,
      `It is not running, so no bot answers and no cron job starts. ${fix}\nIts log is ${gatewayLog(machine.root, owner)}`,
    );
  }
  if (runsOutsideLaunchd(profileHome(machine.root, owner)))
    return fail(
      id,
      `It runs outside launchd, and nothing would restart it. Log in at the screen, and run: hermes -p ${owner} gateway install --force`,
    );
  if (isBehind(machine.root, hostState, profile))
    return fail(id, `It started before the last apply, and so has the old settings and hook. Run: ${restart}`);
  const hasBot = pollerOf(machine.root, profile) !== undefined && owner === profile;
  const bot = hasBot ? platformState(gateway, "telegram") : undefined;
  if (hasBot && (!bot || bot.state === "connecting")) {
    if (Date.now() - (gateway.startedAt ?? 0) < STARTING_MS)
      return warn(id, "Its bot has not connected yet. Verify again in a minute.");
    return fail(
      id,
      `Its bot has not started. Hermes may lack its Telegram extra; see ${gatewayLog(machine.root, owner)}`,
    );
  }
  if (bot && bot.state !== "connected")
    return fail(
      id,
      `Its bot is ${bot.state}${bot.error ? `: ${bot.error}` : ""}. Check the token, and run: ${restart}`,
    );
  return pass(id, `Running as ${pid}${owner === profile ? "" : ", shared"}.`);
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
  const paused = readCronJobs(home).filter(
    (job) => ours.includes(String(job.name)) && !isActive(job) && job.state !== "completed",
  );
  if (paused.length > 0)
    return warn(
      id,
      paused.map((job) => `"${job.name}" is paused. Run: hermes -p ${profile} cron resume ${job.id}`).join("\n"),
    );
  return pass(id, "The ticker runs.");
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

async function answers(port: number): Promise<boolean> {
  const signal = AbortSignal.timeout(HEALTH_TIMEOUT_MS);
  return fetch(`http://127.0.0.1:${port}/healthz`, { signal, redirect: "error" }).then(
    async (response) => (await response.text()).includes('"ok":true'),
    () => false,
  );
}

export async function checkServices({ machine, host, gateways }: DesiredState): Promise<Check[]> {
  const manager = serviceManager(machine);
  const { serve, watch } = host.manifest.services;
  const units = [
    ...[...gateways.keys()].map((owner) => [
      `gateway:${owner}`,
      manager.gatewayId(owner),
      gatewayLog(machine.root, owner),
    ]),
    ...Object.entries({ serve, watch }).flatMap(([name, named]) =>
      named ? [[name, manager.ownId(name), serviceLog(machine, name)]] : [],
    ),
  ];
  const checks: Check[] = [];
  for (const [name = "", unit = "", log = ""] of units) {
    const [id, see] = [`service:${name}`, `See: ${manager.logHint(unit, log)}`];
    if (!(await manager.isRunning(unit))) checks.push(fail(id, `${unit} is not running. Run: ${APPLY}\n${see}`));
    else if (name === "serve" && serve && !(await answers(serve.port)))
      checks.push(fail(id, `It does not answer on port ${serve.port}. ${see}`));
    else checks.push(pass(id, `${unit} is running.`));
  }
  return checks;
}
