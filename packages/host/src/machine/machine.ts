import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { BridgeError, type Env, findProgram, homeDirectory, nodeProgram } from "@hermes-action/base";
import { basicEnvironment, findHermes } from "@hermes-action/runtime";
import { hermesRoot, profileHome, readHermesConfig, valueAt } from "@hermes-action/runtime/home";
import { launchd } from "./launchd.js";
import { type Ran, type RunOptions, run } from "./run.js";
import type { ServiceManager } from "./service-manager.js";
import { systemd } from "./systemd.js";

export const PLATFORMS = ["darwin", "linux"] as const;
export type Platform = (typeof PLATFORMS)[number];

const VERSION_TIMEOUT_MS = 15_000;
// The Mac app puts its command line on no PATH.
const ELSEWHERE: Readonly<Record<string, string>> = {
  tailscale: "/Applications/Tailscale.app/Contents/MacOS/Tailscale",
};

type Extras = Partial<RunOptions>;

/** The system's programs. */
export interface Tools {
  platform: Platform;
  has(program: string): boolean;
  /** A program that is not installed gives code -1. */
  tool(program: string, args: readonly string[], extras?: Extras): Promise<Ran>;
}

/** This computer, and the programs through which it is read and changed. */
export interface Machine extends Tools {
  env: Env;
  home: string;
  /** Hermes' root directory. */
  root: string;
  hermesProgram: string;
  /** Hermes' release: 18 for 0.18.2. */
  release: number;
  /** 2 for 0.18.2. */
  patch: number;
  /** What our plugin starts to reach us. Empty for a command that installs nothing. */
  linkCommand: readonly string[];
  services: ServiceManager;
  /** A value in a profile's config.yaml. */
  configValue(profile: string, keys: readonly string[]): unknown;
  hermes(profile: string, args: readonly string[], extras?: Extras): Promise<Ran>;
}

/** Without our secrets, and without any key that would make a profile look logged in. */
function childEnvironment(env: Env, root: string): Env {
  const { HERMES_INFERENCE_PROVIDER, HERMES_INFERENCE_MODEL, ...basic } = basicEnvironment(env);
  // Over SSH this is often unset, and systemctl then cannot find the user's bus.
  const runtime = env.XDG_RUNTIME_DIR ?? (process.platform === "linux" ? `/run/user/${process.getuid?.()}` : undefined);
  const bus = { XDG_RUNTIME_DIR: runtime, DBUS_SESSION_BUS_ADDRESS: env.DBUS_SESSION_BUS_ADDRESS };
  // Without the first two, Tailscale's Mac app opens its window instead of answering.
  return {
    TAILSCALE_BE_CLI: "1",
    TERM: "dumb",
    ...basic,
    ...bus,
    HERMES_HOME: root,
    NO_COLOR: "1",
    PYTHONUNBUFFERED: "1",
    PYTHONUTF8: "1",
  };
}

export async function withScratch<T>(work: (directory: string) => Promise<T>): Promise<T> {
  const directory = mkdtempSync(join(tmpdir(), "hermes-action-"));
  try {
    return await work(directory);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

async function releaseOf(program: string, env: Env): Promise<Pick<Machine, "release" | "patch">> {
  // Even `--version` writes to Hermes' home, and a plan must write nothing.
  const ran = await withScratch((HERMES_HOME) =>
    run(program, ["--version"], { env: { ...env, HERMES_HOME }, timeoutMs: VERSION_TIMEOUT_MS }),
  );
  const [, major, minor, patch = 0] = /Hermes Agent v(\d+)\.(\d+)(?:\.(\d+))?/.exec(ran.stdout) ?? [];
  if (major !== undefined) return { release: Number(major) * 1000 + Number(minor), patch: Number(patch) };
  throw new BridgeError(
    "hermes_unavailable",
    `${program} --version does not say which Hermes it is, so its settings cannot be chosen.`,
    "Make `hermes --version` work, or point runtime.command at Hermes itself.",
  );
}

const start = (env: Env, program: string, args: readonly string[], extras: Extras = {}): Promise<Ran> =>
  run(program, args, { ...extras, env: { ...childEnvironment(env, hermesRoot(env)), ...extras.env } });

export function openTools(env: Env, platform?: Platform): Tools {
  const find = (name: string): string | undefined =>
    findProgram(name, env) ?? findProgram(ELSEWHERE[name] ?? name, env);
  return {
    platform: platform ?? (process.platform === "darwin" ? "darwin" : "linux"),
    has: (name) => find(name) !== undefined,
    async tool(name, args, extras) {
      const program = find(name);
      return program ? start(env, program, args, extras) : { code: -1, stdout: "", output: `${name} is not on PATH.` };
    },
  };
}

export async function openMachine(
  env: Env,
  command: string,
  { platform, self }: { platform?: Platform; self?: { script: string } } = {},
): Promise<Machine> {
  const hermesProgram = findHermes(command, env);
  if (!hermesProgram) {
    throw new BridgeError(
      "hermes_unavailable",
      `Hermes ("${command}") is not installed here.`,
      "Install Hermes Agent so that `hermes --version` works, or set runtime.command to its path.",
    );
  }
  const [root, home, tools] = [hermesRoot(env), homeDirectory(env), openTools(env, platform)];
  return {
    ...tools,
    env,
    home,
    root,
    hermesProgram,
    ...(await releaseOf(hermesProgram, childEnvironment(env, root))),
    linkCommand: self ? [nodeProgram(env), join(dirname(self.script), "link-main.js")] : [],
    services: (tools.platform === "darwin" ? launchd : systemd)({ ...tools, home }),
    configValue: (profile, keys) => valueAt(readHermesConfig(profileHome(root, profile)).value, keys),
    // Always named, since Hermes' sticky profile would otherwise decide.
    hermes: (profile, args, extras) => start(env, hermesProgram, ["-p", profile, ...args], extras),
  };
}
