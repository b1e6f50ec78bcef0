// Starts our worker so that it outlives whoever needed it, Hermes' gateway above all.
import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { type Env, homeDirectory, nodeProgram } from "@hermes-action/base";
import { SCOPE_OPTIONS, scopeProgram } from "./scope.js";
import { SPARE_ARGUMENT } from "./stop.js";

interface Detached {
  script: string;
  /** The state directory, which is the script's last argument. */
  directory: string;
  env: Env;
  hermesRoot: string;
  isInsideHermes: boolean;
}

/** A shell reports a death by a signal as a code above this. */
const SIGNALLED = 128;

// A gateway that replaces another ends that one's descendants, so the shell leaves at once, and its child reports the
// exit code. A scope is tried first, since a worker in our cgroup is better than none.
const apart = (options: string): string => `run=$1; shift
{
  [ -n "$run" ] && "$run" ${options} /bin/sh -c : && set -- "$run" ${options} "$@"
  "$@" "$0" 3>&-
  echo $? >&3
} 3>&1 >/dev/null &`;

const CLOSE_ON_EXEC = 0o2000000;

function isHandedOn(descriptor: number): boolean {
  try {
    const [, flags = ""] = /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${descriptor}`, "latin1")) ?? [];
    return descriptor > 2 && (Number.parseInt(flags, 8) & CLOSE_ON_EXEC) === 0;
  } catch {
    return false;
  }
}

/**
 * On Linux, Node hands on a script's higher descriptors, such as the lock of `flock 200` or the pipe of `>(tee log)`.
 * The worker would hold them long after the script's command has ended, so it gets /dev/null in their place.
 */
function spawnBare(program: string, args: string[], options: SpawnOptions, stdout: "ignore" | "pipe"): ChildProcess {
  const listed = existsSync("/proc/self/fdinfo") ? readdirSync("/proc/self/fdinfo") : [];
  const handedOn = listed.map(Number).filter(isHandedOn);
  const nothing = openSync("/dev/null", "r+");
  try {
    const stdio = Array.from({ length: Math.max(2, ...handedOn) + 1 }, (_, descriptor) =>
      handedOn.includes(descriptor) ? nothing : descriptor === 1 ? stdout : "ignore",
    );
    return spawn(program, args, { ...options, stdio });
  } finally {
    closeSync(nothing);
  }
}

/** `onEnd` gets an error, the exit code, or null if the worker was killed. */
export function spawnDetached(
  { script, directory, env, hermesRoot, isInsideHermes }: Detached,
  onEnd: (code: unknown) => void,
): void {
  const [node, args] = [nodeProgram(env), [script, SPARE_ARGUMENT]];
  // Just enough to find the user's config and Hermes: each job brings its own environment.
  const basics = { HOME: homeDirectory(env), XDG_CONFIG_HOME: env.XDG_CONFIG_HOME, HERMES_HOME: hermesRoot };
  const options = { cwd: "/", env: basics, detached: true };
  const scope = scopeProgram(env);
  if (!scope && !isInsideHermes) {
    const worker = spawnBare(node, [...args, directory], options, "ignore");
    worker.on("error", onEnd).on("exit", onEnd).unref();
    return;
  }
  // Some versions of systemd-run expand variables in the command, and the older ones lack this option.
  const literal = /\$[${]/.test([node, ...args, directory].join()) ? ["--expand-environment=no"] : [];
  const program = apart([...SCOPE_OPTIONS, ...literal].join(" "));
  // Hermes gives its MCP servers little of its environment, and this is where systemd-run finds the user's bus.
  const bus = scope && { XDG_RUNTIME_DIR: env.XDG_RUNTIME_DIR ?? `/run/user/${process.getuid?.()}` };
  const words = ["-c", program, directory, scope ?? "", node, ...args];
  const shell = spawnBare("/bin/sh", words, { ...options, env: { ...basics, ...bus } }, "pipe");
  shell.on("error", onEnd).unref();
  const report = shell.stdout as Socket | null;
  let code = Number.NaN;
  report?.on("data", (line) => {
    code = Number(String(line));
  });
  report?.on("end", () => onEnd(code <= SIGNALLED ? code : null)).unref();
}
