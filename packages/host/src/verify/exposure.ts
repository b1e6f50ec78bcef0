// Who can reach Hermes, and whom it can reach. These cover every profile, managed or not.

import { type Check, checkFrom, fail, isLoopbackHost, pass, warn } from "@hermes-action/base";
import { envPath, profileHome, readEnvFile, readHermesConfig, valueAt } from "@hermes-action/runtime/home";
import { hookEntryFault, SELF_TEST_REASON, selfTestInput } from "@hermes-action/runtime/hook";
import type { DesiredState } from "../desired/state.js";
import { approvalsPoller, pollerOf, sharedTokens } from "../desired/tokens.js";
import { outputTail, run } from "../machine/run.js";
import { findBanned } from "../manifest/banned.js";
import { CURRENT, pluginResource } from "../resources/plugin.js";
import { hookResource } from "../resources/settings.js";
import { servicePaths } from "./service-environment.js";

const HOOK_TIMEOUT_MS = 60_000;

const BYPASSES = ["HERMES_SAFE_MODE", "HERMES_IGNORE_USER_CONFIG", "HERMES_YOLO_MODE"];

const isOn = (value: string): boolean => /^(true|1|yes|on)$/i.test(value);

export function checkBanned({ machine, host }: DesiredState, profiles: readonly string[]): Check {
  const banned = host.config.policy.banned_providers;
  const found = profiles.flatMap((profile) => findBanned(profileHome(machine.root, profile), banned));
  const fine =
    banned.length > 0 ? "None in any profile's config, keys, logins or cron jobs." : "No provider is banned.";
  const faults = found.map((finding) => `${finding} Remove it there.`);
  return checkFrom("banned", faults, fine);
}

export function checkTokens(desired: DesiredState, profiles: readonly string[]): Check {
  const pollers = [approvalsPoller(desired), ...profiles.map((profile) => pollerOf(desired.machine.root, profile))];
  const faults = sharedTokens(pollers.filter((poller) => poller !== undefined));
  return checkFrom("tokens", faults, "Each bot token is used once.");
}

function opening(name: string, value: string): string | undefined {
  if (/_ALLOW_ALL_USERS$/.test(name) && isOn(value)) return "lets anybody command Hermes. Remove it";
  if (/_ALLOWED_(USERS|CHATS)$/.test(name) && /(^|,)\s*\*\s*(,|$)/.test(value))
    return "has *, which lets anybody in. List the ids";
  return name === "API_SERVER_HOST" && value !== "" && !isLoopbackHost(value)
    ? "opens the API server to the network. Set it to 127.0.0.1"
    : undefined;
}

export function checkAllowLists({ machine: { root } }: DesiredState, profiles: readonly string[]): Check {
  const faults: string[] = [];
  for (const profile of profiles) {
    const home = profileHome(root, profile);
    const variables = readEnvFile(home);
    for (const [name, { value, line }] of variables) {
      const fault = opening(name, value);
      if (fault) faults.push(`${envPath(home)}:${line}: ${name} ${fault}.`);
    }
    const bot = pollerOf(root, profile);
    const isListed = ["TELEGRAM_ALLOWED_USERS", "GATEWAY_ALLOWED_USERS"].some((name) => variables.get(name)?.value);
    if (bot && !isListed)
      faults.push(`${bot.place}: The bot has no list of users. Set TELEGRAM_ALLOWED_USERS beside its token.`);
  }
  return checkFrom("allow-lists", faults, "Only listed users can reach the bots.");
}

/** Runs the hook as Hermes would, with one call that the gate must block and say why. A broken hook only blocks. */
export async function checkGate(desired: DesiredState, profile: string, isOurs: boolean): Promise<Check> {
  const { machine } = desired;
  const id = `gate:${profile}`;
  const home = profileHome(machine.root, profile);
  const fault = hookEntryFault(readHermesConfig(home).value, profile);
  if (fault && !isOurs) return warn(id, `Its calls get past the gates: ${fault}. Add the profile to the manifest.`);
  if (fault) return fail(id, `Its calls get past the gates: ${fault}. Run: hermes-action host apply`);
  const [bypass, variable] =
    [...readEnvFile(home)].find(([name, { value }]) => BYPASSES.includes(name) && isOn(value)) ?? [];
  if (bypass)
    return fail(id, `${envPath(home)}:${variable?.line}: ${bypass} switches off hooks or approvals. Remove it.`);
  const command = String(valueAt(hookResource(machine, { kind: "hook", profile, name: "" }).read(), ["command"]));
  const ran = await run("/bin/sh", ["-c", command], {
    input: selfTestInput(home),
    env: { HOME: home, HERMES_HOME: home, PATH: servicePaths(desired, profile)[0] },
    timeoutMs: HOOK_TIMEOUT_MS,
  });
  if (ran.stdout.trim() !== JSON.stringify({ decision: "block", reason: SELF_TEST_REASON }))
    return fail(
      id,
      `The hook does not reach a working gate. It said: ${outputTail(ran)}\nRun: hermes-action host apply`,
    );
  const plugin = pluginResource(machine, { kind: "plugin", profile, name: "" }).read() ?? "missing";
  if (plugin === CURRENT) return pass(id, "The hook reaches the gate, and blocks. The plugin is in place.");
  const detail = `The hermes-action plugin is ${plugin}, so Hermes' TUI gets past the gates and no result is kept.`;
  return isOurs
    ? fail(id, `${detail} Run: hermes-action host apply`)
    : warn(id, `${detail} Add the profile to the manifest.`);
}
