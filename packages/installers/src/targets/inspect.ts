import { type Check, fail, isInClearByName, isRecord, messageOf, pass, shellQuote, warn } from "@hermes-action/base";
import { AgentCli } from "../agent-cli.js";
import { type AgentId, type Machine, placesOf } from "../agents.js";
import { partsOf } from "../edit/entry-file.js";
import { openTextFile } from "../edit/text-file.js";
import { FORWARDED, type Server, serverOf } from "../server.js";
import { formatOf } from "./registration.js";
import { inspectSkill } from "./skill.js";

interface AgentReport {
  checks: Check[];
  /** What its user-level entry starts. A project's entry is never offered: that would run a repository's program. */
  server?: Server;
}

const SKILL_FAULTS = {
  absent: "is not installed",
  outdated: "is out of date",
  edited: "has been edited, so it gets no updates",
  foreign: "is another's, under our name",
};

function skillCheck(agent: AgentId, machine: Machine): Check {
  const id = `skill:${agent}`;
  const { userSkill, projectSkill } = placesOf(agent, machine);
  const inProject = projectSkill !== userSkill && inspectSkill(projectSkill).state !== "absent";
  const directory = inProject ? projectSkill : userSkill;
  const { state } = inspectSkill(directory);
  if (state === "current" || state === "copy") return pass(id, `Up to date in ${directory}.`);
  const flags = `${inProject ? " --project" : ""}${state === "edited" || state === "foreign" ? " --force" : ""}`;
  return warn(id, `The skill ${SKILL_FAULTS[state]}. Run: hermes-action install ${agent}${flags}`);
}

function entryCheck(agent: AgentId, entry: unknown, path: string, shortestTimeout: number): Check {
  const id = `mcp:${agent}`;
  const server = serverOf(entry);
  const fix = `Run: hermes-action install ${agent}`;
  if (entry === undefined)
    return warn(id, `Not registered in ${path}. Unless you use the plugin, ${fix.toLowerCase()}`);
  if (!server || !isRecord(entry))
    return fail(id, `The entry in ${path} has neither a command nor a URL. ${fix} --force`);
  if (entry.enabled === false) return warn(id, `The entry in ${path} is disabled. Remove its "enabled = false".`);
  if ("url" in server && isInClearByName(server.url)) {
    const { origin, pathname } = new URL(server.url);
    const flags = `--url ${shellQuote(origin + pathname)} --token-env ${shellQuote(server.tokenEnv ?? "NAME")}`;
    return fail(id, `While Tailscale is down, its token may go in clear to a stranger. ${fix} ${flags}`);
  }
  if (agent === "codex") {
    const forwarded = Array.isArray(entry.env_vars) ? entry.env_vars : [];
    const dropped = "url" in server ? [] : FORWARDED.filter((name) => !forwarded.includes(name));
    if (!(Number(entry.tool_timeout_sec) >= shortestTimeout)) {
      return warn(
        id,
        `Codex may give up while a form is open. Set tool_timeout_sec = ${shortestTimeout} or more in ${path}, or ${fix.toLowerCase()}`,
      );
    }
    if (dropped.length > 0)
      return warn(id, `Codex drops ${dropped.join(", ")}. Add them to env_vars in ${path}, or ${fix.toLowerCase()}`);
  }
  return pass(id, `Registered: ${"url" in server ? "a remote host" : [server.command, ...server.args].join(" ")}`);
}

function attempt(id: string, path: string, check: () => Check): Check {
  try {
    return check();
  } catch (error) {
    return fail(id, `${path}: ${messageOf(error)}`);
  }
}

/** An agent that is not installed is a warning, and so is all that `install` has yet to do. */
export async function inspectAgent(agent: AgentId, machine: Machine, shortestTimeout: number): Promise<AgentReport> {
  const { program, userSkill, configFile } = placesOf(agent, machine);
  const presence = await (AgentCli.find(agent, machine)
    ?.version()
    .then(
      (version) => pass(agent, version),
      (error: unknown) => warn(agent, `${messageOf(error)}. Reinstall it.`),
    ) ?? warn(agent, `\`${program}\` is not on PATH. Install it if you want to use it.`));

  let server: Server | undefined;
  const skill = attempt(`skill:${agent}`, userSkill, () => skillCheck(agent, machine));
  const registration = attempt(`mcp:${agent}`, configFile, () => {
    const { entry } = partsOf(formatOf(agent), openTextFile(configFile).text);
    server = serverOf(entry);
    return entryCheck(agent, entry, configFile, shortestTimeout);
  });
  return { checks: [presence, skill, registration], server };
}
