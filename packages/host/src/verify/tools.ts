// What a profile works with: the vault, programs, servers, skills and memory.
import { accessSync, constants, type Dirent, readdirSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import {
  type Check,
  checkFrom,
  fail,
  filesUnder,
  findProgram,
  isRecord,
  KEEP_OFFLINE,
  own,
  pass,
  shellQuote,
  systemCode,
  warn,
} from "@hermes-action/base";
import { mcpLoginsOf, memoriesOf, profileHome, readEnvFile, valueAt } from "@hermes-action/runtime/home";
import { absentSkills } from "../desired/documents.js";
import type { DesiredState } from "../desired/state.js";
import { outputTail } from "../machine/run.js";
import { effectiveProfile } from "../manifest/schema.js";
import { openLoginSteps } from "../servers/logins.js";
import { runInShell, separateHome, servicePaths } from "./service-environment.js";

const LOGINS: Readonly<Record<string, { status: string[]; login: string }>> = {
  codex: { status: ["login", "status"], login: "codex login --device-auth" },
  gh: { status: ["auth", "status"], login: "gh auth login" },
};
const WEB_KEYS = ["FIRECRAWL_API_KEY", "TAVILY_API_KEY", "EXA_API_KEY", "PARALLEL_API_KEY", "FIRECRAWL_API_URL"];
const NEARLY_FULL = 0.8;
/** An exit code of our own, beside the shell's two for a program or an interpreter that it cannot start. */
const NOT_FOUND = 97;
const CANNOT_START = [126, 127];

const mayHoldNote = (entry: Dirent): boolean =>
  !entry.name.startsWith(".") && (entry.isDirectory() || (entry.isFile() && entry.name.endsWith(".md")));

/** Hermes writes its gateway's launchd agent itself, without leave to download these. */
function placeholdersIn(vault: string): string[] {
  const notes = [...filesUnder(vault, mayHoldNote)].map((path) => relative(vault, path));
  const absent = notes.filter((name) => {
    const stats = statSync(join(vault, name), { throwIfNoEntry: false });
    return stats && stats.size > 0 && stats.blocks === 0;
  });
  if (absent.length === 0) return [];
  const which = `${absent.length} of ${notes.length} notes, such as ${absent[0]}`;
  return [`The vault keeps ${which}, only in the cloud, where Hermes' gateway cannot read them. ${KEEP_OFFLINE}.`];
}

export function checkVault({ host: { config }, machine }: DesiredState): Check[] {
  if (!config.vault) return [];
  const { path } = config.vault;
  try {
    accessSync(path, constants.R_OK | constants.W_OK);
    const empty = readdirSync(path).length > 0 ? [] : [`${path} is empty. Check that it is being synced.`];
    const absent = machine.platform === "darwin" ? placeholdersIn(path) : [];
    return [checkFrom("vault", [...empty, ...absent], path, warn)];
  } catch (error) {
    const fix =
      "Start its sync, or correct vault.path in config.yaml. On macOS, Node and Hermes' Python may need Full Disk Access.";
    return [fail("vault", `${path} cannot be read and written (${systemCode(error)}). ${fix}`)];
  }
}

/** `login` is the command that is missing. */
async function tryProgram(
  desired: DesiredState,
  profile: string,
  program: string,
): Promise<Check & { login?: string }> {
  const { machine } = desired;
  const [id, account] = [`${program}:${profile}`, own(LOGINS, program)];
  const use = account ? [program, ...account.status].join(" ") : "true";
  const ran = await runInShell(desired, profile, `command -v ${program} >/dev/null || exit ${NOT_FOUND}\n${use}`);
  if (ran.code === 0) return pass(id, `Its shell finds it${account ? ", logged in" : ""}.`);
  const fix = `${machine.has(program) ? "Run" : "Install it, and run"}: hermes-action host apply`;
  if (ran.code === NOT_FOUND) return fail(id, `The shell of ${profile} does not find it. ${fix}`);
  if (!account || ran.code < 0 || CANNOT_START.includes(ran.code))
    return fail(id, `It does not work in the shell of ${profile}, which said: ${outputTail(ran)}`);
  const ownHome = separateHome(machine, profile);
  const login = `${ownHome ? `HOME=${shellQuote(ownHome)} ` : ""}${account.login}`;
  return { ...fail(id, `It is not logged in. Run: ${login}`), login };
}

function tryPrograms(desired: DesiredState, profile: string): Promise<(Check & { login?: string })[]> {
  const { programs = [] } = effectiveProfile(desired.host.manifest, profile);
  return Promise.all(programs.map((program) => tryProgram(desired, profile, program)));
}

export async function checkPrograms(desired: DesiredState, profile: string): Promise<Check[]> {
  return (await tryPrograms(desired, profile)).map(({ login: _, ...check }) => check);
}

export async function programLogins(desired: DesiredState, profile: string): Promise<string[]> {
  return (await tryPrograms(desired, profile)).flatMap(({ login }) => login ?? []);
}

/** Why a service could not start a server's program. */
function programFault(desired: DesiredState, profile: string, key: string, server: unknown): string | undefined {
  const { env, root } = desired.machine;
  const [stated, ownPath] = [valueAt(server, ["command"]), valueAt(server, ["env", "PATH"])];
  if (typeof stated !== "string" || `${stated}${ownPath}`.includes("${")) return undefined;
  const command = stated.startsWith("~/") ? desired.resolve(stated) : stated;
  const paths = typeof ownPath === "string" ? [ownPath] : servicePaths(desired, profile);
  // Hermes falls back on a Node of its own.
  if (paths.every((path) => findProgram(command, { PATH: `${path}:${join(root, "node", "bin")}` }))) return undefined;
  const found = findProgram(command, env);
  return found
    ? `The services do not find the program of the MCP server ${key}. Give its command as ${found}`
    : `The program of the MCP server ${key} is not installed. Install it, or give its absolute path.`;
}

/** Servers and skills. It starts none of them. */
export function checkTools(desired: DesiredState, name: string): Check {
  const [{ root }, { manifest }] = [desired.machine, desired.host];
  const [home, profile] = [profileHome(root, name), effectiveProfile(manifest, name)];
  const applied = desired.machine.configValue(name, ["mcp_servers"]);
  const faults = (profile.mcp ?? []).flatMap((key) => {
    const server = valueAt(applied, [key]);
    if (!isRecord(server)) return [];
    const fault = programFault(desired, name, key, server);
    if (fault) return fault;
    const login = openLoginSteps(desired.machine, name, key, server).findLast(({ command }) => command);
    if (login) return `The MCP server ${key} is not logged in. ${login.text} Run: ${login.command}`;
    const isLoggedOut = server.auth === "oauth" && !mcpLoginsOf(home).includes(key);
    return isLoggedOut ? `The MCP server ${key} is not logged in. Run: hermes -p ${name} mcp login ${key}` : [];
  });
  const skills = absentSkills(desired, name, profile).map(
    (skill) => `The skill ${skill} is not installed. List its hub id or ./directory under skills.`,
  );
  return checkFrom(`tools:${name}`, [...faults, ...skills], "Its servers' programs and its skills are there.");
}

/** A write that would pass the limit fails, and Hermes does not make room by itself. */
export function checkMemory({ machine: { root } }: DesiredState, profiles: readonly string[]): Check {
  const full = profiles.flatMap((profile) =>
    memoriesOf(profileHome(root, profile))
      .filter(({ length, limit }) => length >= limit * NEARLY_FULL)
      .map(
        ({ path, length, limit }) =>
          `${path} has ${length} of ${limit} characters. Ask ${profile} to condense it, or edit it.`,
      ),
  );
  return checkFrom("memory", full, "No memory file is near its limit.", warn);
}

/** Without a backend, Hermes silently leaves its web tools out. */
export function checkWeb({ machine, host }: DesiredState, profiles: readonly string[]): Check[] {
  const toolsets = (name: string): string[][] => Object.values(effectiveProfile(host.manifest, name).toolsets ?? {});
  const hasBackend = (name: string): unknown =>
    WEB_KEYS.some((key) => readEnvFile(profileHome(machine.root, name)).get(key)?.value) ||
    machine.configValue(name, ["web", "backend"]);
  const users = profiles.filter((name) => toolsets(name).flat().includes("web"));
  const lacking = users.filter((name) => !hasBackend(name));
  if (lacking.length === 0)
    return users.length > 0 ? [pass("web", "Each profile that uses the web has a backend for it.")] : [];
  const fix = `Choose web in \`hermes-action host setup\`. Or put one of ${WEB_KEYS.slice(0, -1).join(", ")} into the secrets file, and name it under defaults.secrets.`;
  return [warn("web", `${lacking.join(", ")} cannot read web pages. ${fix}`)];
}
