import { join } from "node:path";
import type { Machine } from "./machine.js";
import { stepFailed } from "./run.js";
import { gatewaySuffix, type ServiceManager } from "./service-manager.js";

const NEEDS_BUS = "If it cannot reach the bus, run `sudo loginctl enable-linger $USER`, log in again, and apply again.";

const literal = (text: string): string => text.replaceAll("%", "%%");
const quoted = (text: string): string => literal(JSON.stringify(text));

export function systemd({ home, tool }: Pick<Machine, "home" | "tool">): ServiceManager {
  const succeeds = async (...args: string[]): Promise<boolean> =>
    (await tool("systemctl", ["--user", ...args])).code === 0;
  const mustSucceed = async (...args: string[]): Promise<void> => {
    const ran = await tool("systemctl", ["--user", ...args]);
    if (ran.code !== 0) throw stepFailed(`\`systemctl --user ${args.join(" ")}\` failed.`, ran, NEEDS_BUS);
  };
  return {
    program: "systemctl",
    ownId: (name) => `hermes-action-${name}.service`,
    gatewayId: (profile) => `hermes-gateway${gatewaySuffix(profile)}.service`,
    // Not XDG_CONFIG_HOME: the manager does not get that from a shell.
    unitPath: (id) => join(home, ".config", "systemd", "user", id),
    render: ({ description, command: [program = "", ...args], env, directory }) =>
      [
        "[Unit]",
        `Description=${literal(description)}`,
        "StartLimitIntervalSec=0",
        "",
        "[Service]",
        // systemd expands variables in the arguments, and not in the program.
        `ExecStart=${[program, ...args.map((word) => word.split("$").join("$$"))].map(quoted).join(" ")}`,
        ...Object.entries(env).map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
        `WorkingDirectory=${literal(directory)}`,
        "Restart=always",
        "RestartSec=5",
        "TimeoutStopSec=30",
        "# The worker that this service has started must outlive it, or a restart would interrupt jobs.",
        "KillMode=process",
        "",
        "[Install]",
        "WantedBy=default.target",
        "",
      ].join("\n"),
    pathIn: (text) => /^Environment="?PATH=([^"\n]*)/m.exec(text)?.[1],
    isRunning: async (id) => (await succeeds("is-active", id)) && succeeds("is-enabled", id),
    async start(id) {
      await mustSucceed("daemon-reload");
      await mustSucceed("enable", "--now", id);
    },
    stop: (id) => mustSucceed("disable", "--now", id),
    forget: () => mustSucceed("daemon-reload"),
    logHint: (id) => `journalctl --user -u ${id}`,
  };
}
