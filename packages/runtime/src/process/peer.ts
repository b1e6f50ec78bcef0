// Which of our runs a connection on loopback comes from. Hermes' curl and its MCP client do not say.
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { exec, RUN_MARKER, unlessFaulty } from "@hermes-action/base";
import { processTable } from "./table.js";

const LSOF_TIMEOUT_MS = 3000;

export interface Ports {
  client: number;
  server: number;
}

/** A process may end, or be another user's, and a kernel may have no IPv6. */
function holdersByProc({ client, server }: Ports, pids: readonly number[]): number[] {
  const portOf = (address = ""): number => Number.parseInt(address.slice(-4), 16);
  const sockets = ["tcp", "tcp6"]
    .flatMap((name) => unlessFaulty(() => readFileSync(`/proc/net/${name}`, "latin1").split("\n")) ?? [])
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, remote]) => portOf(local) === client && portOf(remote) === server)
    .map((fields) => `socket:[${fields[9]}]`);
  return pids.filter((pid) =>
    unlessFaulty(() => readdirSync(`/proc/${pid}/fd`))?.some((fd) =>
      sockets.includes(unlessFaulty(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? ""),
    ),
  );
}

async function holdersByLsof({ client, server }: Ports, pids: readonly number[]): Promise<number[]> {
  const args = ["-nP", "-a", "-p", pids.join(), `-iTCP:${client}`, "-Fpn"];
  const { stdout } = await exec("lsof", args, {
    cwd: "/",
    env: { PATH: "/usr/sbin:/usr/bin" },
    timeoutMs: LSOF_TIMEOUT_MS,
  });
  const isOurs = new RegExp(`^n.*:${client}->.*:${server}$`, "m");
  return stdout.split(/^p/m).flatMap((process) => (isOurs.test(process) ? Number.parseInt(process, 10) : []));
}

/** The one of `markers` that the process at the client's end carries. */
export async function markerOfPeer(ports: Ports, markers: readonly string[]): Promise<string | undefined> {
  if (markers.length === 0) return undefined;
  const table = processTable();
  const marked = new Map(
    table.list().flatMap(({ pid }) => {
      const invocation = table.invocation(pid);
      const marker = markers.find((one) => invocation.includes(`${RUN_MARKER}=${one}`));
      return marker ? [[pid, marker] as const] : [];
    }),
  );
  if (marked.size === 0) return undefined;
  const [pid] = await (existsSync("/proc/net/tcp") ? holdersByProc : holdersByLsof)(ports, [...marked.keys()]);
  return pid === undefined ? undefined : marked.get(pid);
}
