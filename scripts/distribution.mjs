// Every file that is made from the skill and the CLI's manifest. `npm run generate` writes them; a test finds drift.
import { readFileSync } from "node:fs";
import { ENTRY_NAME, FORWARDED, HINT, SKILL, SKILL_NAME } from "../packages/installers/dist/index.js";

const cli = JSON.parse(readFileSync(new URL("../apps/cli/package.json", import.meta.url), "utf8"));
const { version, license } = cli;
const description = "Hand real-world actions to Hermes Agent, with enforced modes and a person's consent";
const author = { name: "The hermes-action contributors" };
const PLUGIN = `plugins/${ENTRY_NAME}`;

// Once the CLI is published, this can be { command: "npx", args: ["-y", `${cli.name}@${version}`, "mcp"] }.
const PLUGIN_LAUNCH = { command: "hermes-action", args: ["mcp"] };

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

export const GENERATED = {
  ".claude-plugin/marketplace.json": json({
    name: SKILL_NAME,
    description,
    owner: author,
    plugins: [{ name: ENTRY_NAME, source: `./${PLUGIN}`, description }],
  }),
  ".agents/plugins/marketplace.json": json({
    name: SKILL_NAME,
    plugins: [
      {
        name: ENTRY_NAME,
        source: { source: "local", path: `./${PLUGIN}` },
        policy: { installation: "AVAILABLE", authentication: "ON_INSTALL" },
        category: "Productivity",
      },
    ],
  }),
  [`${PLUGIN}/.claude-plugin/plugin.json`]: json({ name: ENTRY_NAME, version, description, author, license }),
  [`${PLUGIN}/.codex-plugin/plugin.json`]: json({
    name: ENTRY_NAME,
    version,
    description,
    skills: "./skills/",
    mcpServers: "./.mcp.json",
  }),
  [`${PLUGIN}/.mcp.json`]: json({
    mcpServers: { [ENTRY_NAME]: { ...PLUGIN_LAUNCH, env_vars: FORWARDED, tool_timeout_sec: 900 } },
  }),
  [`${PLUGIN}/skills/${SKILL_NAME}/SKILL.md`]: SKILL,
  [`skills/${SKILL_NAME}/SKILL.md`]: SKILL,
  "docs/examples/SKILL.md": SKILL,
  "docs/examples/CLAUDE.md": `${HINT}\n`,
  "docs/examples/AGENTS.md": `${HINT}\n`,
  "server.json": json({
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: cli.mcpName,
    description,
    version,
    packages: [
      {
        registryType: "npm",
        identifier: cli.name,
        version,
        transport: { type: "stdio" },
        packageArguments: [{ type: "positional", value: "mcp" }],
      },
    ],
  }),
};

export const BUNDLE_MANIFEST = json({
  manifest_version: "0.3",
  name: ENTRY_NAME,
  version,
  description,
  author,
  license,
  server: {
    type: "node",
    entry_point: "server/hermes-action.js",
    mcp_config: {
      command: "node",
      // biome-ignore lint/suspicious/noTemplateCurlyInString: the client fills it in
      args: ["${__dirname}/server/hermes-action.js", "mcp"],
      // A desktop app has hardly any PATH.
      env: { HERMES_ACTION_PATH: "/opt/homebrew/bin:/usr/local/bin" },
    },
  },
  compatibility: { platforms: ["darwin", "linux"], runtimes: { node: cli.engines.node } },
});
