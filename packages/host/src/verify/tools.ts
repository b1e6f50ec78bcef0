// What a profile works with: the vault, programs, servers, skills and memory.
import { accessSync, constants, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Check, fail, findProgram, isRecord, own, pass, shellQuote, systemCode, warn } from "@hermes-action/base";
import {
  DEFAULT_PROFILE,
  mcpLoginsOf,
  memoriesOf,
  profileHome,
  readEnvFile,
  readHermesConfig,
  valueAt,
} from "@hermes-action/runtime/home";
import { absentSkills } from "../desired/documents.js";
import { FIRST_WITH_HOME_MODE } from "../desired/profile.js";
import type { DesiredState } from "../desired/state.js";
import { effectiveProfile } from "../manifest/schema.js";
import { checkFrom } from "./check.js";

const LOGINS: Readonly<Record<string, { status: string[]; login: string }>> = {
  codex: { status: ["login", "status"], login: "codex login --device-auth" },
  gh: { status: ["auth", "status"], login: "gh auth login" },
};
const WEB_KEYS = ["FIRECRAWL_API_KEY", "TAVILY_API_KEY", "EXA_API_KEY", "PARALLEL_API_KEY", "FIRECRAWL_API_URL"];
const NEARLY_FULL = 0.8;

export function checkVault({ host: { config } }: DesiredState): Check[] {
  if (!config.vault) return [];
  const { path } = config.vault;
  try {
    accessSync(path, constants.R_OK | constants.W_OK);
    const empty = readdirSync(path).length > 0 ? [] : [`${path} is empty. Check that it is being synced.`];
    return [checkFrom("vault", empty, path, warn)];
  } catch (error) {
    const fix =
      "Start its sync, or correct vault.path in config.yaml. On macOS, Node and Hermes' Python may need Full Disk Access.";
    return [fail("vault", `${path} cannot be read and written (${systemCode(error)}). ${fix}`)];
  }
}

export function checkPrograms({ machine, host }: DesiredState, profile: string): Promise<Check[]> {
  const home = profileHome(machine.root, profile);
  const isApart =
    machine.release < FIRST_WITH_HOME_MODE ||
    valueAt(readHermesConfig(home).value, ["terminal", "home_mode"]) === "profile";
  // The profile's commands then do not see the owner's logins.
  const ownHome =
    isApart && (profile !== DEFAULT_PROFILE || existsSync(join(home, "home"))) ? join(home, "home") : undefined;
  const env = ownHome ? { HOME: ownHome, XDG_CONFIG_HOME: undefined, CODEX_HOME: undefined } : {};
  const check = async (program: string): Promise<Check> => {
    const [id, account] = [`${program}:${profile}`, own(LOGINS, program)];
    if (!machine.has(program))
      return fail(id, `${program} is not on PATH. Install it, and run: hermes-action host apply`);
    if (!account) return pass(id, "Installed.");
    if ((await machine.tool(program, account.status, { env })).code === 0) return pass(id, "Installed and logged in.");
    return fail(id, `It is not logged in. Run: ${ownHome ? `HOME=${shellQuote(ownHome)} ` : ""}${account.login}`);
  };
  return Promise.all((effectiveProfile(host.manifest, profile).programs ?? []).map(check));
}

/** Servers and skills. It starts none of them. */
export function checkTools({ machine: { root, env }, host: { manifest } }: DesiredState, name: string): Check {
  const [home, profile] = [profileHome(root, name), effectiveProfile(manifest, name)];
  const applied = readHermesConfig(home).value.mcp_servers;
  const faults = (profile.mcp ?? []).flatMap((key) => {
    const server = valueAt(applied, [key]);
    if (!isRecord(server)) return [];
    if (typeof server.command === "string" && !server.command.includes("${") && !findProgram(server.command, env))
      return `The program of the MCP server ${key} is not installed. Install it, or give its absolute path.`;
    const isLoggedOut = server.auth === "oauth" && !mcpLoginsOf(home).includes(key);
    return isLoggedOut ? `The MCP server ${key} is not logged in. Run: hermes -p ${name} mcp login ${key}` : [];
  });
  const skills = absentSkills(root, name, profile).map(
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
  const hasBackend = (home: string): unknown =>
    WEB_KEYS.some((key) => readEnvFile(home).get(key)?.value) ||
    valueAt(readHermesConfig(home).value, ["web", "backend"]);
  const users = profiles.filter((name) => toolsets(name).flat().includes("web"));
  const lacking = users.filter((name) => !hasBackend(profileHome(machine.root, name)));
  if (lacking.length === 0)
    return users.length > 0 ? [pass("web", "Each profile that uses the web has a backend for it.")] : [];
  const fix = `Put one of ${WEB_KEYS.slice(0, -1).join(", ")} into the secrets file, and name it under defaults.secrets.`;
  return [warn("web", `${lacking.join(", ")} cannot read web pages. ${fix}`)];
}
