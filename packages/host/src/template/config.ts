import { GATES_YAML } from "./gates.js";
import { PIPELINES_YAML } from "./pipelines.js";

interface Role {
  description: string;
  /** Each has a read-only view. */
  servers: string[];
  /** Further toolsets that only read. */
  reads?: string[];
  acts?: string[];
}

const ROLES: Readonly<Record<string, Role>> = {
  coo: {
    description: "Directs the others and decides hand-offs",
    servers: ["gmail", "calendar"],
    reads: ["vault-rag"],
  },
  pm: {
    description: "Product strategy, requirements, competitors",
    servers: ["calendar", "notion"],
    reads: ["vault-rag"],
  },
  marketing: { description: "Short posts on X, and articles", servers: ["slack", "notion", "playwright"] },
  news: { description: "AI news and the morning digest", servers: ["slack"] },
  dev: {
    description: "Has Codex write and review code, and opens pull requests",
    servers: ["playwright"],
    acts: ["terminal"],
  },
  sales: { description: "Leads, direct messages, closing", servers: ["gmail", "playwright"] },
  finance: { description: "Spend, and the monthly cost report", servers: ["stripe"] },
  watchdog: { description: "Failed schedules, dead pipelines, missed deadlines", servers: ["slack"] },
};

function preset([name, { description, servers, reads = [], acts = [] }]: [string, Role]): string {
  const readOnly = ["web", "x_search", "todo", ...reads, ...["drive", ...servers].map((server) => `read-${server}`)];
  const acting = ["memory", "skills", "file", ...acts, "bridge", "drive", ...servers];
  return `  ${name}:
    description: ${description}
    profile: ${name}
    max_turns: 90
    toolsets: [${[...readOnly, ...acting].join(", ")}]
    read_only_toolsets: [${readOnly.join(", ")}]
`;
}

export const CONFIG_YAML: string = `# What the bridge allows. host.yaml, beside it, says what is on this machine.

# TODO Set up the approvals bot: put its token into secrets.env and your user id below, and delete this line.
# telegram: { token_env: APPROVALS_BOT_TOKEN, chat_id: 0, approvers: [0] }

# TODO Give the path of your Obsidian vault below, and delete this line.
# vault: { path: ~/Vault }

# slack: { webhook_env: SLACK_WEBHOOK } # for notices and alerts

approvals:
  # With [telegram] alone, nothing on the workstation or this machine can approve.
  channels: [form, local, telegram]

runtime:
  adapter: hermes-api # for plans and drafts without a preset, through services.warm; all else starts Hermes anew
  endpoints:
    - { url: "http://127.0.0.1:8642", key_env: HERMES_API_KEY, profile: default, read_only: true }

policy:
  allow_yolo: false
  banned_providers: [kimi, zai, minimax, xiaomi, deepseek, qwen, stepfun, tencent, baidu, ernie, bytedance, doubao, 01-ai]

# One for each profile. Outside execute, Hermes gets only the read_only_toolsets.
presets:
${Object.entries(ROLES).map(preset).join("")}
${GATES_YAML}
${PIPELINES_YAML}`;
