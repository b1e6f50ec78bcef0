import { realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  BridgeError,
  type Env,
  ensurePrivateDirectory,
  findProgram,
  hasCode,
  homeDirectory,
  messageOf,
  readJsonObject,
  sha256,
  sharing,
  unlessFaulty,
  writeFileAtomic,
} from "@hermes-action/base";
import { BoundedText } from "../output/capture.js";

// `--version` also looks for updates, which can hang on a bad network.
const PROBE_TIMEOUT_MS = 15_000;
// A wrapper script can hide an upgrade from every file that we watch.
const CACHE_MAX_AGE_MS = 24 * 3600 * 1000;
const CACHE_FORMAT = 1;

/** What one installed Hermes says about itself. */
export interface Installation {
  program: string;
  /** The first line of `--version`. */
  banner: string;
  /** Why `--version` did not succeed. */
  fault?: string;
  queryFile: boolean;
  streamJson: boolean;
  /** Where its source lies. An update changes that, and may leave the launcher as it was. */
  project?: string;
}

export interface ProbeOptions {
  command: string;
  env: Env;
  stateDirectory: string;
  signal?: AbortSignal;
  /** Ask Hermes even if there is a cached answer. */
  fresh?: boolean;
}

export function cannotStart(command: string, reason: string): BridgeError {
  return new BridgeError(
    "hermes_unavailable",
    `Hermes ("${command}") cannot be started: ${reason}.`,
    "Install Hermes Agent (https://github.com/NousResearch/hermes-agent) so that `hermes --version` works, or set runtime.command to its path.",
  );
}

export function findHermes(command: string, env: Env): string | undefined {
  // Hermes' installer puts it in ~/.local/bin, which services and editors often lack on their PATH.
  return findProgram(command, env) ?? findProgram(command, { PATH: join(homeDirectory(env), ".local", "bin") });
}

function locate(command: string, env: Env): string {
  const program = findHermes(command, env);
  if (program) return program;
  throw cannotStart(command, command.includes("/") ? "there is no executable file at that path" : "it is not on PATH");
}

/** The files that an update changes. */
export function sourcesOf({ program, project }: Pick<Installation, "program" | "project">): string[] {
  const sources = project ? ["hermes_cli/__init__.py", "hermes_cli/main.py", "pyproject.toml", ".git/HEAD"] : [];
  return [program, ...sources.map((name) => join(project ?? "", name))];
}

function fingerprint({ program, project }: Pick<Installation, "program" | "project">): string {
  return sourcesOf({ program: realpathSync(program), project })
    .map((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return `${path}:${stats?.ino}:${stats?.size}:${stats?.mtimeMs}`;
    })
    .join("|");
}

function cachePath(program: string, stateDirectory: string): string {
  return join(stateDirectory, "probes", `${sha256(program).slice(0, 32)}.json`);
}

function readCache(path: string, maxAgeMs = CACHE_MAX_AGE_MS): Installation | undefined {
  const entry = readJsonObject(path, 64 * 1024);
  if (entry?.format !== CACHE_FORMAT || !(Date.now() - Number(entry.probedAt) < maxAgeMs)) return undefined;
  const installation = entry.installation as Installation;
  return unlessFaulty(() => entry.fingerprint === fingerprint(installation)) ? installation : undefined;
}

function writeCache(path: string, installation: Installation): void {
  try {
    ensurePrivateDirectory(dirname(path));
    const entry = { format: CACHE_FORMAT, probedAt: Date.now(), fingerprint: fingerprint(installation), installation };
    writeFileAtomic(path, JSON.stringify(entry));
  } catch {
    // Without a cache, the next run only takes longer.
  }
}

export function forgetProbe(program: string, stateDirectory: string): void {
  rmSync(cachePath(program, stateDirectory), { force: true });
}

async function ask(program: string, args: string[], options: ProbeOptions): Promise<{ text: string; fault?: string }> {
  // An MCP server reads the cache at its start, and starts no process then.
  const { superviseFor } = await import("../process/limited.js");
  const stdout = new BoundedText(256 * 1024);
  const stderr = new BoundedText(64 * 1024);
  const { code, timedOut } = await superviseFor(PROBE_TIMEOUT_MS, {
    program,
    args,
    cwd: "/",
    env: { ...options.env, PYTHONUNBUFFERED: "1", NO_COLOR: "1" },
    signal: options.signal,
    withDescendants: true,
    graceMs: 0,
    onStdout: (chunk) => stdout.push(chunk),
    onStderr: (chunk) => stderr.push(chunk),
  }).catch((error: unknown) => {
    throw cannotStart(options.command, messageOf(error));
  });
  const lastLine = stderr.text().trim().split("\n").at(-1)?.slice(0, 300);
  const ending = timedOut ? "did not end" : `exited with ${code}${lastLine ? ` (${lastLine})` : ""}`;
  return { text: stdout.text(), ...(code !== 0 && { fault: `\`${args.join(" ")}\` ${ending}` }) };
}

async function probeProgram(program: string, path: string, options: ProbeOptions): Promise<Installation> {
  const [version, help] = await Promise.all([
    ask(program, ["--version"], options),
    ask(program, ["chat", "--help"], options),
  ]);
  if (options.signal?.aborted) throw new BridgeError("cancelled", "The request was cancelled.", "Nothing was started.");
  const banner = /Hermes Agent v.*/.exec(version.text)?.[0];
  const installation: Installation = {
    program,
    banner: (banner ?? version.text.trim().split("\n")[0] ?? "").trim().slice(0, 200),
    fault: banner ? undefined : version.fault,
    queryFile: /--query-file\b/.test(help.text),
    streamJson: /--format\b/.test(help.text) && help.text.includes("stream-json"),
    project: /^(?:Project|Install directory): (\/.*)$/m.exec(version.text)?.[1],
  };
  if (!installation.fault && !help.fault) writeCache(path, installation);
  return installation;
}

const share = sharing<Installation>();

/** Finds Hermes, and its version and flags. The answer is cached until the installation changes. */
export async function probe(options: ProbeOptions): Promise<Installation> {
  const program = locate(options.command, options.env);
  const path = cachePath(program, options.stateDirectory);
  const cached = options.fresh ? undefined : readCache(path);
  if (cached) return cached;
  return share(path, () => probeProgram(program, path, options)).catch((error: unknown) => {
    // Another caller has cancelled the probe that this one shared.
    if (hasCode(error, "cancelled") && !options.signal?.aborted) return probe(options);
    throw error;
  });
}

/** What the last probe found, without starting anything. */
export function lastProbe({ command, env, stateDirectory }: ProbeOptions): Installation | undefined {
  const program = findHermes(command, env);
  return program ? readCache(cachePath(program, stateDirectory), Number.POSITIVE_INFINITY) : undefined;
}
