// What a profile has around it when a service starts it, which is less than the person who runs `verify` has.
import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { type Env, findProgram } from "@hermes-action/base";
import {
  DEFAULT_PROFILE,
  gatewayOf,
  profileHome,
  readText,
  SHELL_PATH,
  shellArguments,
} from "@hermes-action/runtime/home";
import { pinnedEnvironment } from "../desired/bridge-wiring.js";
import { FIRST_WITH_HOME_MODE } from "../desired/profile.js";
import type { DesiredState } from "../desired/state.js";
import type { Machine } from "../machine/machine.js";
import { type Ran, run } from "../machine/run.js";

const SHELL_TIMEOUT_MS = 30_000;

/** The PATH of each service that starts a profile: its gateway, where that states one, and ours. */
export function servicePaths(desired: DesiredState, profile: string): string[] {
  const { services, root } = desired.machine;
  const unit = readText(services.unitPath(services.gatewayId(gatewayOf(root, profile).owner)));
  return [(unit && services.pathIn(unit)) || [], pinnedEnvironment(desired).PATH ?? []].flat();
}

/** The HOME of a profile whose commands do not see the owner's logins. */
export function separateHome({ root, release, configValue }: Machine, profile: string): string | undefined {
  const home = profileHome(root, profile);
  const isApart = release < FIRST_WITH_HOME_MODE || configValue(profile, ["terminal", "home_mode"]) === "profile";
  return isApart && (profile !== DEFAULT_PROFILE || existsSync(join(home, "home"))) ? join(home, "home") : undefined;
}

/** Runs a command as the profile's terminal would under its gateway, with nothing of the caller's environment. */
export function runInShell(desired: DesiredState, profile: string, command: string): Promise<Ran> {
  const { machine } = desired;
  const home = profileHome(machine.root, profile);
  const PATH = `${servicePaths(desired, profile)[0]}:${SHELL_PATH}`;
  const env: Env = { HOME: machine.home, USER: userInfo().username, HERMES_HOME: home, PATH };
  return run(findProgram("bash", env) ?? "/bin/sh", shellArguments(home, env, command), {
    env: { ...env, HOME: separateHome(machine, profile) ?? machine.home },
    timeoutMs: SHELL_TIMEOUT_MS,
  });
}
