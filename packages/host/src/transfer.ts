// Moves a Hermes between machines, through its own backup and import.

import { chmodSync, existsSync, lstatSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  BridgeError,
  configDirectory,
  ensurePrivateDirectory,
  invalidRequest,
  isInside,
  messageOf,
  resolveUserPath,
  shellQuote,
  stateDirectory,
} from "@hermes-action/base";
import { loadOwnConfig } from "@hermes-action/config";
import {
  gatewayOf,
  isDirectory,
  isHermesBackup,
  isVitalFile,
  loginsOf,
  mcpLoginsOf,
  profileHome,
  profilesOf,
  vitalFiles,
} from "@hermes-action/runtime/home";
import { openPromise } from "yauzl";
import { exclusively } from "./change/perform.js";
import { type Machine, openMachine } from "./machine/machine.js";
import { stepFailed, TRY_AGAIN } from "./machine/run.js";
import type { HostSource } from "./manifest/load.js";
import { linkPath } from "./resources/plugin.js";

const ARCHIVE_TIMEOUT_MS = 3_600_000;

export interface Transfer {
  path: string;
  profiles: string[];
  /** Of the Hermes that an import has overwritten. */
  backup?: string;
  warnings: string[];
  /** What is left for a person to do. */
  steps: string[];
}

/** Each file's name and size. */
async function listArchive(path: string): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  try {
    for await (const entry of (await openPromise(path)).eachEntry()) sizes.set(entry.fileName, entry.uncompressedSize);
    return sizes;
  } catch (error) {
    const hint = "Make it with `hermes-action host export`, and copy it again.";
    throw invalidRequest(`${path} is no whole zip archive: ${messageOf(error)}`, hint);
  }
}

async function backUp(machine: Machine, path: string): Promise<void> {
  // Hermes creates the archive readable by all, so it is made where nobody else can look.
  const directory = mkdtempSync(join(dirname(path), ".hermes-export-"));
  const draft = join(directory, "backup.zip");
  try {
    const expected = vitalFiles(machine.root).filter((name) => existsSync(join(machine.root, name)));
    const ran = await machine.hermes("default", ["backup", "-o", draft], { timeoutMs: ARCHIVE_TIMEOUT_MS });
    const archived = ran.code === 0 && existsSync(draft) ? await listArchive(draft) : undefined;
    const lacking = expected.filter((name) => !archived?.has(name));
    if (!archived || lacking.length > 0)
      throw stepFailed(`Hermes' backup ${archived ? `lacks ${lacking.join(", ")}` : "failed"}.`, ran, TRY_AGAIN);
    chmodSync(draft, 0o600);
    renameSync(draft, path);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

function withMachine<T>({ cwd, env, configPath }: HostSource, work: (machine: Machine) => Promise<T>): Promise<T> {
  const { config } = loadOwnConfig({ cwd, env, configPath });
  return exclusively(env, async () => work(await openMachine(env, config.runtime.command)));
}

const runningGateways = (root: string): string[] =>
  profilesOf(root).filter((profile) => [gatewayOf(root, profile)].some(({ owner, pid }) => owner === profile && pid));

const holdsSecrets = (path: string): string =>
  `${path} holds every key, token and login of this Hermes. Move it only over SSH, and delete it afterwards.`;

function loginSteps(root: string): string[] {
  return profilesOf(root).flatMap((profile) => {
    const home = profileHome(root, profile);
    const commands = [
      ...loginsOf(home).map((provider) => `auth add ${provider} --no-browser`),
      ...mcpLoginsOf(home).map((server) => `mcp login ${server}`),
    ];
    return commands.map(
      (command) => `A login works on one machine only. Log in again on the host: hermes -p ${profile} ${command}`,
    );
  });
}

export function exportHost(source: HostSource, file: string): Promise<Transfer> {
  const path = resolveUserPath(file, source.cwd, source.env);
  return withMachine(source, async (machine) => {
    const { root, env, services } = machine;
    if (lstatSync(path, { throwIfNoEntry: false }))
      throw new BridgeError("file_exists", `${path} exists.`, "Name a new file.");
    if (!isDirectory(dirname(path)) || isInside(root, path))
      throw invalidRequest(
        `The archive cannot be written to ${dirname(path)}.`,
        "Name a directory that exists, outside Hermes' own.",
      );
    await backUp(machine, path);
    const isInstalled = (profile: string): boolean => existsSync(services.unitPath(services.gatewayId(profile)));
    const steps = [
      ...profilesOf(root)
        .filter((profile) => runningGateways(root).includes(profile) || isInstalled(profile))
        .map(
          (profile) =>
            `Stop it here, or two machines will poll its bot and run its jobs: hermes -p ${profile} gateway uninstall`,
        ),
      `Copy the archive and ${configDirectory(env)} to the host, and run there: hermes-action host import ${shellQuote(basename(path))}`,
      ...loginSteps(root),
    ];
    return { path, profiles: profilesOf(root), warnings: [holdsSecrets(path)], steps };
  });
}

async function backUpBeforeImport(machine: Machine): Promise<string | undefined> {
  if (!isDirectory(machine.root) || readdirSync(machine.root).length === 0) return undefined;
  const directory = join(stateDirectory(machine.env), "backups");
  ensurePrivateDirectory(directory);
  const path = join(directory, `hermes-${new Date().toJSON().replaceAll(":", "-")}.zip`);
  await backUp(machine, path);
  return path;
}

export function importHost(source: HostSource, file: string): Promise<Transfer> {
  const path = resolveUserPath(file, source.cwd, source.env);
  return withMachine(source, async (machine) => {
    const { root } = machine;
    const archived = await listArchive(path);
    if (!isHermesBackup([...archived.keys()]))
      throw invalidRequest(`${path} is no backup of a Hermes.`, "Make one with `hermes-action host export`.");
    const stops = runningGateways(root).map((profile) => `hermes -p ${profile} gateway stop`);
    if (stops.length > 0)
      throw new BridgeError(
        "host_failed",
        "A gateway is running here, and would write over the import.",
        `Stop it first: ${stops.join("; ")}`,
      );
    const backup = await backUpBeforeImport(machine);
    const ran = await machine.hermes("default", ["import", path, "--force"], { timeoutMs: ARCHIVE_TIMEOUT_MS });
    const sizeOf = (name: string): number | undefined => statSync(join(root, name), { throwIfNoEntry: false })?.size;
    // Hermes restores most files readable by all, its config and its servers' logins among them.
    for (const name of archived.keys())
      if (sizeOf(name) !== undefined) chmodSync(join(root, name), statSync(join(root, name)).mode & 0o700);
    // The plugin's link names the old machine's programs. An apply, or the first run, writes this one's.
    for (const profile of profilesOf(root)) rmSync(linkPath(profileHome(root, profile)), { force: true });
    const lacking = [...archived].flatMap(([name, size]) => (isVitalFile(name) && sizeOf(name) !== size ? name : []));
    if (ran.code !== 0 || lacking.length > 0) {
      const hint = backup ? `To go back: hermes-action host import ${shellQuote(backup)}` : TRY_AGAIN;
      throw stepFailed(
        `Hermes' import ${lacking.length > 0 ? `did not restore ${lacking.join(", ")}` : "failed"}.`,
        ran,
        hint,
      );
    }
    const steps = [
      "Stop every gateway on the old machine, or both will poll the same bots and run the same jobs.",
      ...loginSteps(root),
      "Logins outside Hermes, such as Codex's and gh's, are not in the archive. Make them again.",
      "Hermes has put a command named after each profile into ~/.local/bin. Delete those that you do not want.",
      "Hooks and scripts still name the old machine's paths, and no service is installed. Run: hermes-action host apply",
    ];
    return { path, profiles: profilesOf(root), ...(backup && { backup }), warnings: [holdsSecrets(path)], steps };
  });
}
