import { join } from "node:path";
import { shellQuote } from "@hermes-action/base";
import { build } from "plist";
import type { Machine } from "./machine.js";
import { stepFailed } from "./run.js";
import { eventually, gatewaySuffix, type ServiceManager } from "./service-manager.js";

const EXIT_TIMEOUT_SECONDS = 30;
const NO_DOMAIN = 125;
const NEEDS_LOGIN =
  "launchd runs a user's agents only after a graphical login. Log in once at the screen or by Screen Sharing, turn on automatic login, and apply again.";

export function launchd({ home, tool }: Pick<Machine, "home" | "tool">): ServiceManager {
  const uid = process.getuid?.();
  const gui = `gui/${uid}`;
  const unitPath = (id: string): string => join(home, "Library", "LaunchAgents", `${id}.plist`);
  const print = (id: string, domain = gui): ReturnType<Machine["tool"]> =>
    tool("launchctl", ["print", `${domain}/${id}`]);
  return {
    program: "launchctl",
    ownId: (name) => `hermes-action.${name}`,
    gatewayId: (profile) => `ai.hermes.gateway${gatewaySuffix(profile)}`,
    unitPath,
    render: ({ id, description, command, env, directory, log }) =>
      `${build({
        Label: id,
        Comment: description,
        ProgramArguments: [...command],
        EnvironmentVariables: { ...env },
        WorkingDirectory: directory,
        RunAtLoad: true,
        KeepAlive: true,
        ExitTimeOut: EXIT_TIMEOUT_SECONDS,
        // The worker that a service has started must outlive it, or a restart would interrupt jobs.
        AbandonProcessGroup: true,
        // Otherwise a note that a sync client keeps only in the cloud cannot be read.
        MaterializeDatalessFiles: true,
        StandardOutPath: log,
        StandardErrorPath: log,
      })}\n`,
    pathIn: (text) => /<key>PATH<\/key>\s*<string>([^<]*)/.exec(text)?.[1]?.replaceAll("&amp;", "&"),
    async isRunning(id) {
      // Loaded is not running. `list` has a stable format, but over SSH it does not see the graphical domain.
      const hasPid = async (domain: string): Promise<boolean> =>
        /^\s*pid = [1-9]/m.test((await print(id, domain)).stdout);
      if (await hasPid(gui)) return true;
      return /"PID" = [1-9]/.test((await tool("launchctl", ["list", id])).stdout) || hasPid(`user/${uid}`);
    },
    async start(id) {
      // A disabled agent cannot be loaded, and stays so across restarts.
      await tool("launchctl", ["enable", `${gui}/${id}`]);
      const ran = await tool("launchctl", ["bootstrap", gui, unitPath(id)]);
      if (ran.code === 0) return;
      throw stepFailed(
        `launchd did not load ${id}.`,
        ran,
        ran.code === NO_DOMAIN ? NEEDS_LOGIN : "Apply again in a minute.",
      );
    },
    async stop(id) {
      const ran = await tool("launchctl", ["bootout", `${gui}/${id}`]);
      // It cannot be loaded again while it is still stopping.
      if (await eventually(async () => (await print(id)).code !== 0, (EXIT_TIMEOUT_SECONDS + 5) * 1000)) return;
      throw stepFailed(`launchd did not stop ${id}.`, ran, "Apply again in a minute.");
    },
    async forget() {},
    logHint: (_, log) => `tail ${shellQuote(log)}`,
  };
}
