import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { unlessFaulty } from "@hermes-action/base";

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  /** Tells a process from a later one with the same pid. */
  startedAt: string;
}

/** The living processes. Zombies are left out: they do nothing, and in a container nobody may reap them. */
export interface ProcessTable {
  list(): ProcessInfo[];
  get(pid: number): ProcessInfo | undefined;
  /** A process's arguments and environment, to search in. */
  invocation(pid: number): string;
  residentBytes(pid: number): number;
}

const readProc = (pid: number, name: string): string =>
  unlessFaulty(() => readFileSync(`/proc/${pid}/${name}`, "latin1")) ?? "";

export const procTable: ProcessTable = {
  list: () => readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) && procTable.get(Number(name))) || []),
  get(pid) {
    const stat = readProc(pid, "stat");
    // The name in brackets may itself hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state, parent, group] = fields;
    const startedAt = fields[19];
    if (!startedAt || state === "Z" || state === "X") return undefined;
    return { pid, parent: Number(parent), group: Number(group), startedAt };
  },
  invocation: (pid) => readProc(pid, "cmdline") + readProc(pid, "environ"),
  residentBytes: (pid) => 1024 * Number(/^VmRSS:\s*(\d+)/m.exec(readProc(pid, "status"))?.[1] ?? 0),
};

function ps(...args: string[]): string[] {
  const env = { PATH: "/bin:/usr/bin", LC_ALL: "C", TZ: "UTC" };
  return spawnSync("ps", args, { env, encoding: "latin1", maxBuffer: 256 * 1024 * 1024 }).stdout?.split("\n") ?? [];
}

function psRows(...selection: string[]): ProcessInfo[] {
  return ps(...selection, "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "stat=", "-o", "lstart=").flatMap(
    (line) => {
      const [pid, parent, group, state, ...started] = line.trim().split(/\s+/);
      if (!state || state.startsWith("Z")) return [];
      return { pid: Number(pid), parent: Number(parent), group: Number(group), startedAt: started.join("_") };
    },
  );
}

/** For systems without /proc, such as macOS. */
export function psTable(): ProcessTable {
  const invocations = new Map<number, string>();
  const withEnvironment = process.platform === "darwin" ? "-E" : "e";
  return {
    list: () => psRows("-A"),
    get: (pid) => psRows("-p", String(pid))[0],
    residentBytes: (pid) => 1024 * Number(ps("-p", String(pid), "-o", "rss=")[0] ?? 0),
    invocation(pid) {
      if (!invocations.has(pid)) {
        // One call for all: asking per process would take seconds.
        const lines = ps("-A", "-ww", withEnvironment, "-o", "pid=", "-o", "command=");
        invocations.set(pid, "");
        for (const line of lines) invocations.set(Number.parseInt(line, 10), line);
      }
      return invocations.get(pid) ?? "";
    },
  };
}

export function processTable(): ProcessTable {
  return existsSync("/proc/self/stat") ? procTable : psTable();
}
