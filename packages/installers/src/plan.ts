import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { AgentCli } from "./agent-cli.js";
import { AGENTS, type AgentId, type Machine, placesOf } from "./agents.js";
import { json } from "./edit/json.js";
import { entryFor, type Server } from "./server.js";
import { Conflict, type Step, step } from "./step.js";
import { installHint, uninstallHint } from "./targets/hint.js";
import { earlierServer, formatOf, planRegistration } from "./targets/registration.js";
import { installSkill, uninstallSkill } from "./targets/skill.js";

export const TARGETS = [...AGENTS, "all", "mcp"] as const;
export type Target = (typeof TARGETS)[number];

export interface Wish extends Machine {
  direction: "install" | "uninstall";
  target: Target;
  /** The skill only, and in the project. */
  project: boolean;
  projectHint: boolean;
  /** The project's .mcp.json in place of the agents' own config. */
  write: boolean;
  force: boolean;
  version: string;
  /** What to register. For an uninstall it only helps to recognise our entry. */
  server?: Server;
  toolTimeoutSeconds: number;
}

function keepingChoices(wanted: Server, earlier: Server | undefined): Server {
  if (!earlier || "url" in wanted || wanted.args.includes("--config")) return wanted;
  return "url" in earlier ? earlier : { ...wanted, args: [...wanted.args, ...earlier.args.slice(wanted.args.length)] };
}

function registration(agent: AgentId, wish: Wish): Step {
  const { env, force, server, write } = wish;
  const places = placesOf(agent, wish);
  const path = write ? join(wish.cwd, ".mcp.json") : places.configFile;
  return step({ ...(!write && { agent }), kind: "mcp", path }, () => {
    const format = write ? json : formatOf(agent);
    const chosen = server && (force ? server : keepingChoices(server, earlierServer(path, format, env)));
    const ours = chosen && entryFor(agent, chosen, wish.toolTimeoutSeconds);
    const cli = write ? undefined : AgentCli.find(agent, wish);
    if (wish.direction === "install" && !write && !cli) {
      throw new Conflict(`\`${places.program}\` is not on PATH. Install it, or name only the agent that you have.`);
    }
    const entry = wish.direction === "install" ? ours : undefined;
    return planRegistration({ path, format, env, cli, entry, force }, ours && [ours]);
  });
}

function skill(agent: AgentId, wish: Wish): Step {
  const { userSkill, projectSkill } = placesOf(agent, wish);
  const directory = wish.project ? projectSkill : userSkill;
  const plan = wish.direction === "install" ? installSkill : uninstallSkill;
  return step({ agent, kind: "skill", path: join(directory, "SKILL.md") }, () => plan(directory, wish.env, wish));
}

/** CLAUDE.md is often a link to AGENTS.md; the two then get one block. */
function hints(agents: readonly AgentId[], wish: Wish): Step[] {
  const files = new Map<string, Step>();
  for (const agent of agents) {
    const path = placesOf(agent, wish).hintFile;
    const real = existsSync(path) ? realpathSync(path) : path;
    files.set(
      real,
      step({ agent, kind: "hint", path }, () => (wish.direction === "install" ? installHint : uninstallHint)(path)),
    );
  }
  return [...files.values()];
}

function agentsOf(wish: Wish): readonly AgentId[] {
  if (wish.target !== "all" && wish.target !== "mcp") return [wish.target];
  const present = AGENTS.filter((agent) => AgentCli.find(agent, wish));
  // With neither there, both are reported as missing.
  return wish.target === "mcp" && wish.direction === "install" && present.length > 0 ? present : AGENTS;
}

/** What would change. It reads files and starts nothing, since even looking makes an agent's CLI write. */
export function planChanges(wish: Wish): Step[] {
  if (wish.write) return [registration("claude-code", wish)];
  const agents = agentsOf(wish);
  return [
    ...agents.flatMap((agent) => [
      ...(wish.target === "mcp" ? [] : [skill(agent, wish)]),
      ...(wish.project ? [] : [registration(agent, wish)]),
    ]),
    ...(wish.projectHint ? hints(agents, wish) : []),
  ];
}
