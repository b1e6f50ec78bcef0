// The GEPA library is 20 MB and few need it, so it is no dependency: the first run that has cases installs it.
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import type * as Ax from "@ax-llm/ax";
import { BridgeError, type Env, ensurePrivateDirectory, exec, findProgram, messageOf } from "@hermes-action/base";
import { basicEnvironment } from "@hermes-action/runtime";
import type { Host } from "../../host.js";
import { quote } from "../../quote.js";

export type Library = typeof Ax;

const NAME = "@ax-llm/ax";
const INSTALL_MS = 600_000;

/** As entries of npm's lock file. They have no address, so the user's own registry serves them. */
export const PINNED = {
  [NAME]: {
    version: "24.0.21",
    integrity: "sha512-IgEFDU3DLlheuJ+STeOBbpZgT6KSdLjULnrgacct0Q79qlmBaM3tPiBED3GlGK8mlxpvL5OQ36WlHbGnwi4eew==",
  },
  "@opentelemetry/api": {
    version: "1.10.0",
    integrity: "sha512-lMkyes8iHrG+mk6WH7X70MdCLI2RS0FwNBY1PyQ8UemaijE2m5mv5A0Niy3HtbYTFrgkUEQjFMXmSAk2hQDuPQ==",
  },
};
const LABEL = `${NAME} ${PINNED[NAME].version}`;

function writeProject(directory: string): void {
  const pins = Object.entries(PINNED);
  const project = { dependencies: Object.fromEntries(pins.map(([name, { version }]) => [name, version])) };
  const packages = { "": project, ...Object.fromEntries(pins.map(([name, pin]) => [`node_modules/${name}`, pin])) };
  ensurePrivateDirectory(directory);
  writeFileSync(join(directory, "package.json"), JSON.stringify({ private: true, ...project }));
  writeFileSync(join(directory, "package-lock.json"), JSON.stringify({ lockfileVersion: 3, packages }));
}

/** No model's key. A service's PATH may lack the directory of Node, where npm is too. */
function npmEnvironment(env: Env): Env {
  const settings = Object.entries(env).filter(([name]) => /^(npm_config_\w+|https?_proxy)$/i.test(name));
  const PATH = [env.PATH ?? [], dirname(process.execPath)].flat().join(delimiter);
  return { ...basicEnvironment(env), ...Object.fromEntries(settings), PATH };
}

/** Only a whole installation gets the final name. An older version goes. */
async function install(host: Host, directory: string, signal: AbortSignal): Promise<void> {
  const failure = (cause: string, hint: string): BridgeError =>
    new BridgeError("install_failed", `The optimiser's library, ${LABEL}, cannot be installed: ${cause}`, hint);
  const env = npmEnvironment(host.env);
  const npm = findProgram("npm", env);
  if (!npm) throw failure("npm is not on PATH.", "Install npm, and run improve again. Nothing was spent.");
  const partial = `${directory}.partial`;
  rmSync(dirname(directory), { recursive: true, force: true });
  writeProject(partial);
  const args = ["ci", "--prefix", partial, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const { code, stderr, timedOut } = await exec(npm, args, { cwd: partial, env, timeoutMs: INSTALL_MS, signal });
  if (code === 0) return renameSync(partial, directory);
  rmSync(partial, { recursive: true, force: true });
  if (signal.aborted) throw new BridgeError("cancelled", "The run was stopped.", "");
  const hint = "Check that npm reaches its registry, and run improve again. Nothing was spent.";
  throw failure(timedOut ? "npm did not finish." : quote(stderr), hint);
}

/** The caller holds the optimiser's lock. */
export async function provideLibrary(host: Host, signal: AbortSignal, log: (line: string) => void): Promise<Library> {
  const directory = join(host.state, "optimiser", PINNED[NAME].version);
  if (!existsSync(directory)) {
    log(`Installing ${LABEL} into ${directory}.`);
    await install(host, directory, signal);
  }
  try {
    return createRequire(join(directory, "package.json"))(`./node_modules/${NAME}`);
  } catch (error) {
    const message = `The optimiser's library, ${LABEL}, cannot be loaded: ${quote(messageOf(error))}`;
    throw new BridgeError("install_failed", message, `Delete ${directory}, and run improve again.`);
  }
}
