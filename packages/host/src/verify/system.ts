// What keeps a headless machine reachable. All of it needs a person with sudo, so it is only read.
import { userInfo } from "node:os";
import { type Check, checkFrom, fail, pass, warn } from "@hermes-action/base";
import { SCOPE_OPTIONS } from "@hermes-action/runtime";
import type { DesiredState } from "../desired/state.js";
import type { Machine } from "../machine/machine.js";
import { outputTail } from "../machine/run.js";
import {
  KEY_FIX,
  KEY_NOTICE_MS,
  lacksOperator,
  OPERATOR_FIX,
  publicAddresses,
  serveConfig,
  tailnetStatus,
} from "../machine/tailscale.js";

const PMSET = "Run: sudo pmset -a sleep 0 autorestart 1";
const SLEEP_TARGETS = "sleep.target suspend.target hibernate.target hybrid-sleep.target";

async function macPower({ tool }: Machine): Promise<Check> {
  const ran = await tool("pmset", ["-g"]);
  if (ran.code !== 0) return fail("power", `pmset cannot be read: ${outputTail(ran)} ${PMSET}`);
  const settings = new Map(ran.stdout.split("\n").map((row) => row.trim().split(/\s+/, 2) as [string, string]));
  const faults = [
    settings.get("sleep") !== "0" && settings.get("SleepDisabled") !== "1" && "The Mac goes to sleep.",
    settings.get("autorestart") !== "1" && "It stays off after a power cut.",
  ].filter(Boolean);
  return faults.length > 0
    ? fail("power", `${faults.join(" ")} ${PMSET}`)
    : pass("power", "It never sleeps, and restarts after a power cut.");
}

async function macLogin({ tool }: Machine): Promise<Check> {
  const { stdout } = await tool("defaults", ["read", "/Library/Preferences/com.apple.loginwindow", "autoLoginUser"]);
  if (stdout.trim() === userInfo().username)
    return pass("boot", "Automatic login starts the services after a restart.");
  return fail(
    "boot",
    "After a restart, nothing runs until somebody logs in. In System Settings > Users & Groups, choose to log in automatically as this user. FileVault must be off for that.",
  );
}

async function macSsh({ tool }: Machine): Promise<Check> {
  return (await tool("launchctl", ["print", "system/com.openssh.sshd"])).code === 0
    ? pass("ssh", "Remote Login is on.")
    : fail("ssh", "Remote Login is off. Turn it on in System Settings > General > Sharing.");
}

async function linuxPower({ tool }: Machine): Promise<Check> {
  const firmware = "Restarting after a power cut is a firmware setting, which cannot be read here.";
  return (await tool("systemctl", ["is-enabled", "sleep.target"])).stdout.startsWith("masked")
    ? pass("power", `It never sleeps. ${firmware}`)
    : warn("power", `It may go to sleep. Run: sudo systemctl mask ${SLEEP_TARGETS}\n${firmware}`);
}

async function linuxLinger({ tool }: Machine): Promise<Check> {
  const { stdout } = await tool("loginctl", ["show-user", String(process.getuid?.()), "--property=Linger"]);
  if (stdout.includes("Linger=yes")) return pass("boot", "The services run without a login.");
  return fail("boot", "The services end when you log out. Run: sudo loginctl enable-linger $USER");
}

async function linuxSsh({ tool }: Machine): Promise<Check> {
  const { code } = await tool("systemctl", ["is-active", "ssh.service", "sshd.service", "ssh.socket", "sshd.socket"]);
  if (code === 0) return pass("ssh", "The SSH server is running.");
  const fix = "Install it, and run: sudo systemctl enable --now ssh (sshd on some systems)";
  return fail("ssh", `No SSH server is running. ${fix}`);
}

async function linuxScope({ tool }: Machine): Promise<Check> {
  const ran = await tool("systemd-run", [...SCOPE_OPTIONS, "/bin/sh", "-c", ":"]);
  if (ran.code === 0) return pass("worker", "It gets a scope of its own, and so outlives a gateway's restart.");
  const fix = "Install the user's D-Bus (dbus-user-session on Debian and Ubuntu), and log in again.";
  return fail("worker", `A gateway's restart would interrupt jobs. systemd-run said: ${outputTail(ran)}\n${fix}`);
}

export function checkSystem({ machine, host }: DesiredState): Promise<Check[]> {
  const [power, boot, ssh] =
    machine.platform === "darwin" ? [macPower, macLogin, macSsh] : [linuxPower, linuxLinger, linuxSsh];
  const hasServices = Object.keys(host.manifest.services).length > 0;
  const scope = machine.platform === "linux" && host.manifest.services.gateway ? [linuxScope] : [];
  return Promise.all([power, ...(hasServices ? [boot] : []), ssh, ...scope].map((check) => check(machine)));
}

function checkKey(expiresAt: number | undefined): Check {
  if (expiresAt === undefined) return pass("tailscale:key", "It never expires.");
  const day = new Date(expiresAt).toISOString().slice(0, 10);
  const detail = `It expires on ${day}, and the host then drops off the tailnet. ${KEY_FIX}`;
  return (expiresAt - Date.now() < KEY_NOTICE_MS ? fail : warn)("tailscale:key", detail);
}

export async function checkTailscale({ machine, host }: DesiredState): Promise<Check[]> {
  const { tailscale } = host.manifest.services;
  const status = await tailnetStatus(machine);
  if ("fault" in status) return tailscale ? [fail("tailscale", status.fault)] : [];
  const open = publicAddresses(await serveConfig(machine));
  const fixes = open.map(
    (address) =>
      `Funnel opens ${address} to the internet. Run: tailscale funnel --https=${address.split(":").at(-1)} off`,
  );
  const url =
    tailscale && ` Coding agents use https://${status.name}${tailscale.port === 443 ? "" : `:${tailscale.port}`}/mcp`;
  const checks = [checkFrom("tailscale", fixes, `It is up, and nothing is public.${url ?? ""}`)];
  if (tailscale) checks.push(checkKey(status.keyExpiresAt));
  if (tailscale && (await lacksOperator(machine))) checks.push(warn("tailscale:operator", OPERATOR_FIX));
  return checks;
}
