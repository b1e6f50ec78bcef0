import { delimiter, dirname, join } from "node:path";
import { configDirectory, findProgram, KEPT_PREFIX, stateDirectory } from "@hermes-action/base";
import { type LocalServer, localServer } from "@hermes-action/installers";
import { gateHook } from "@hermes-action/runtime/hook";
import { settledProfile } from "../manifest/schema.js";
import { OWNER_ONLY } from "../slots/files.js";
import type { Wishes } from "./wishes.js";

export const INSIDE = "HERMES_ACTION_INSIDE";
const USUAL_PATH = ["/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"];
const MCP_MARGIN_SECONDS = 70;

function server({ self, host, machine }: Wishes): LocalServer {
  return localServer({ ...self, hermes: machine.hermesProgram, configPath: host.configPath }, machine.env);
}

/** Hermes may change HOME, and a service starts with next to nothing. So whatever calls us is told where all is. */
export function pinnedEnvironment(wishes: Wishes): Record<string, string> {
  const { env, home, root, hermesProgram } = wishes.machine;
  const { manifest } = wishes.host;
  const needed = Object.keys(manifest.profiles).flatMap((name) => settledProfile(manifest, name).programs ?? []);
  // Not the caller's whole PATH, or a plan over SSH would differ from one at the screen.
  const programs = [hermesProgram, server(wishes).command, ...needed.flatMap((name) => findProgram(name, env) ?? [])];
  return {
    HOME: home,
    PATH: [...new Set([...programs.map(dirname), join(home, ".local", "bin"), ...USUAL_PATH])].join(delimiter),
    HERMES_HOME: root,
    XDG_CONFIG_HOME: dirname(configDirectory(env)),
    XDG_STATE_HOME: dirname(stateDirectory(env)),
    ...(env.HERMES_ACTION_AUDIT_FILE && { HERMES_ACTION_AUDIT_FILE: wishes.resolve(env.HERMES_ACTION_AUDIT_FILE) }),
  };
}

/** One of our commands, by absolute paths and with this host's files. */
export function ownCommand(wishes: Wishes, words: readonly string[]): string[] {
  const { self, host } = wishes;
  const options = self.optionsOf(words);
  const files = Object.entries({ config: host.configPath, file: host.path }).flatMap(([option, path]) => {
    const isStated = words.some((word) => word.split("=")[0] === `--${option}`);
    return path && options.includes(option) && !isStated ? [`--${option}`, path] : [];
  });
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return [server(wishes).command, self.script, ...words.toSpliced(end, 0, ...files)];
}

/** Our MCP server, as an entry of a profile's mcp_servers. */
export function bridgeEntry(wishes: Wishes): Record<string, unknown> {
  const [command, ...args] = ownCommand(wishes, ["mcp"]);
  const timeout = Math.ceil(wishes.host.config.mcp.wait) + MCP_MARGIN_SECONDS;
  return { command, args, env: { ...pinnedEnvironment(wishes), [INSIDE]: "1" }, timeout };
}

/** Marks all that a profile starts as inside Hermes, so that it can neither skip consent nor give it. */
export function wishMarker(wishes: Wishes, profile: string): void {
  for (const name of [INSIDE, `${KEPT_PREFIX}${INSIDE}`]) wishes.variable(profile, name, "1");
  wishes.add({ kind: "privacy", profile, name: "" }, OWNER_ONLY, { unowned: true });
}

export function wishHook(wishes: Wishes, profile: string): void {
  if (wishes.host.configPath === undefined) {
    wishes.notices.add("There is no config.yaml, so no gate hook is set: without a config it would block every call.");
    wishes.hold({ kind: "hook", profile, name: "" });
    wishes.hold({ kind: "setting", profile, name: "hooks_auto_accept" });
    return;
  }
  wishes.add({ kind: "hook", profile, name: "" }, gateHook(server(wishes), profile, wishes.machine.env));
  // Hermes skips a hook that nobody has accepted at a terminal.
  wishes.setting(profile, "hooks_auto_accept", true);
}
