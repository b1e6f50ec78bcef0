import { join, resolve } from "node:path";
import { type Env, homeDirectory } from "@hermes-action/base";

export const AGENTS = ["claude-code", "codex"] as const;
export type AgentId = (typeof AGENTS)[number];

export const SKILL_NAME = "hermes-action-bridge";
export const ENTRY_NAME = "hermes-action";

export interface Machine {
  cwd: string;
  env: Env;
}

interface AgentPlaces {
  program: string;
  userSkill: string;
  projectSkill: string;
  /** The project's instructions for the agent. */
  hintFile: string;
  /** Where its user-level MCP servers are. */
  configFile: string;
}

export function placesOf(agent: AgentId, { cwd, env }: Machine): AgentPlaces {
  const isClaude = agent === "claude-code";
  const [folder, stated] = isClaude ? [".claude", env.CLAUDE_CONFIG_DIR] : [".codex", env.CODEX_HOME];
  const home = stated ? resolve(cwd, stated) : join(homeDirectory(env), folder);
  return {
    program: isClaude ? "claude" : "codex",
    userSkill: join(home, "skills", SKILL_NAME),
    projectSkill: join(cwd, folder, "skills", SKILL_NAME),
    hintFile: join(cwd, isClaude ? "CLAUDE.md" : "AGENTS.md"),
    configFile: isClaude ? join(stated ? home : homeDirectory(env), ".claude.json") : join(home, "config.toml"),
  };
}
