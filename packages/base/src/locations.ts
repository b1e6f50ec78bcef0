import { accessSync, constants, existsSync, statSync } from "node:fs";
import { userInfo } from "node:os";
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { BridgeError } from "./errors.js";
import type { Env } from "./run-spec.js";

// A relative value would follow the working directory into a repository that somebody else wrote.
function absolute(path: string | undefined): string | undefined {
  return path && isAbsolute(path) ? path : undefined;
}

export function homeDirectory(env: Env): string {
  return absolute(env.HOME) ?? userInfo().homedir;
}

export function configDirectory(env: Env): string {
  return join(absolute(env.XDG_CONFIG_HOME) ?? join(homeDirectory(env), ".config"), "hermes-action");
}

export function stateDirectory(env: Env): string {
  return join(absolute(env.XDG_STATE_HOME) ?? join(homeDirectory(env), ".local", "state"), "hermes-action");
}

export function auditPath(env: Env, cwd: string): string {
  const stated = env.HERMES_ACTION_AUDIT_FILE;
  const path = stated ? resolve(cwd, stated) : join(stateDirectory(env), "audit.jsonl");
  // Any process may append a waiting event, and to each of them such a path means something else.
  if (!/^\/(proc|dev(?!\/shm\/))\//.test(path)) return path;
  throw new BridgeError(
    "audit_unavailable",
    `HERMES_ACTION_AUDIT_FILE names ${path}, which is no ordinary file.`,
    "Point it at a file.",
  );
}

export function storePath(stateDirectory: string): string {
  return join(stateDirectory, "store.db");
}

/** Workers of different releases find each other by it. */
export function workerLockPath(stateDirectory: string): string {
  return join(stateDirectory, "worker.lock");
}

export function pausePath(stateDirectory: string): string {
  return join(stateDirectory, "pause.json");
}

/** Marks a session in a Hermes that serves others too as a job's. It holds the job's depth. */
export function sharedSessionPath(stateDirectory: string, sessionId: string): string {
  return join(stateDirectory, "sessions", Buffer.from(sessionId).subarray(-120).toString("hex"));
}

/** A request's own files: our copies of its attachments, and what it makes. */
export function requestFolder(stateDirectory: string, requestId: string): Record<"root" | "copies" | "made", string> {
  const root = join(stateDirectory, "files", requestId);
  return { root, copies: join(root, "in"), made: join(root, "out") };
}

/** It exists once a token was made, so that a store which is lost or set back does not open the server. */
export function tokensMarkerPath(stateDirectory: string): string {
  return join(stateDirectory, "tokens-made");
}

/** Resolves a path as a person means it: `~/` is the home directory. */
export function resolveUserPath(path: string, base: string, env: Env): string {
  return path === "~" || path.startsWith("~/") ? join(homeDirectory(env), path.slice(1)) : resolve(base, path);
}

/** The directory itself, then each of its parents. */
export function* ancestors(directory: string): Generator<string> {
  for (let current = directory; ; current = dirname(current)) {
    yield current;
    if (current === dirname(current)) return;
  }
}

export function findRepositoryRoot(directory: string): string | undefined {
  for (const candidate of ancestors(directory)) if (existsSync(join(candidate, ".git"))) return candidate;
  return undefined;
}

export function isInside(directory: string, path: string): boolean {
  return relative(directory, path).split(sep)[0] !== "..";
}

function isExecutableFile(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Finds a program on PATH, without letting a repository supply it: relative entries are skipped, and so are the
 * `node_modules/.bin` entries that `npm run` and `npx` put first.
 */
export function findProgram(command: string, env: Env): string | undefined {
  if (command.includes(sep)) return isAbsolute(command) && isExecutableFile(command) ? command : undefined;
  // Most entries lack the program, and normalising them all would cost more than looking.
  return (env.PATH ?? "/usr/bin:/bin")
    .split(delimiter)
    .filter((directory) => isAbsolute(directory) && existsSync(directory + sep + command))
    .filter((directory) => !resolve(directory).endsWith(`${sep}node_modules${sep}.bin`))
    .map((directory) => join(directory, command))
    .find(isExecutableFile);
}

/** Homebrew and Snap delete a version's directory after an upgrade, and keep a link to the one in use. */
function lastingPath(program: string): string {
  const linked = program
    .replace(/\/Cellar\/([^/]+)\/[^/]+(?=\/bin\/node$)/, "/opt/$1")
    .replace(/(\/snap\/[^/]+)\/x?\d+(?=\/bin\/node$)/, "$1/current");
  return linked !== program && isExecutableFile(linked) ? linked : program;
}

/** For our helper processes, now or in a month. Inside a desktop app, the running program is that app, not Node. */
export function nodeProgram(env: Env): string {
  return (process.versions.electron && findProgram("node", env)) || lastingPath(process.execPath);
}

/** A relative path that stays below where it starts, and has no hidden part such as `.git`, which programs obey. */
export const isPlainFileName = (name: string): boolean =>
  name.split("/").every((part) => /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(part));
