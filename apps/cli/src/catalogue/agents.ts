import { type Command, config, type Options, reporting } from "./command.js";

const installing: Options = {
  project: { description: "The skill only, in this project" },
  "project-hint": { description: "Also the block in CLAUDE.md and AGENTS.md" },
  write: { description: "With mcp: this project's .mcp.json in place of the agents' config" },
  force: { description: "Also where the skill or the entry has been changed" },
  "dry-run": { description: "Show what would change, and write nothing" },
  yes: { description: "Do not ask before --force discards your changes" },
  ...reporting,
};

export const AGENT_COMMANDS: readonly Command[] = [
  {
    name: "mcp",
    summary: "Serve MCP to one coding agent, on stdin and stdout",
    options: config,
    examples: ["mcp"],
    load: async () => (await import("../commands/mcp.js")).mcp,
  },
  {
    name: "serve",
    summary: "Serve MCP over HTTP, on loopback or a tailnet",
    options: {
      listen: { value: "<address>", description: "The address to bind (default: 127.0.0.1)" },
      port: { value: "<port>", description: "The port (default: 8765)" },
      "allow-tailnet": { description: "Allow an address in 100.64.0.0/10; needs a token" },
      "token-env": { value: "<name>", many: true, description: "A variable that holds a bearer token; repeatable" },
      ...config,
    },
    examples: ["serve --token-env HERMES_ACTION_TOKEN"],
    load: async () => (await import("../commands/serve.js")).serve,
  },
  {
    name: "install",
    operands: "<claude-code|codex|all|mcp>",
    summary: "Give coding agents the skill and the MCP server",
    options: {
      ...installing,
      print: { description: "Print the skill, or for mcp the entries for many clients; write nothing" },
      mcp: { description: "Also print those entries" },
      url: { value: "<url>", description: "Register a remote host in place of this machine" },
      "token-env": { value: "<name>", description: "The variable that holds that host's token" },
    },
    examples: ["install all", "install claude-code --project --project-hint", "install mcp --print"],
    load: async () => (await import("../commands/install.js")).install,
  },
  {
    name: "uninstall",
    operands: "<claude-code|codex|all|mcp>",
    summary: "Remove what install added",
    options: installing,
    examples: ["uninstall all"],
    load: async () => (await import("../commands/install.js")).uninstall,
  },
];
