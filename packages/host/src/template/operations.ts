import { SKILLS } from "./skills.js";

const inTurn = Object.entries(SKILLS).map(([skill, { profile }]) => `    - { profile: ${profile}, skill: ${skill} }`);

/** The end of the template's host.yaml: how the host is run. */
export const OPERATIONS_YAML: string = `budget:
  monthly_usd: 50
  included_providers: [xai-oauth] # paid by subscription, so their tokens cost nothing
  fixed:
    - { name: X API, amount: 20, currency: USD }
    - { name: Power, amount: 1000, currency: JPY }

# What \`watch\` does about a problem. It alerts on each of Telegram and Slack that config.yaml sets up.
alerts:
  pipeline: monitoring # the watchdog profile explains it, and coo names who should act

# A note in the first folder of the vault becomes a job, and its answer appears in the second.
inbox:
  folder: Hermes/Inbox
  outbox: Hermes/Outbox

# Each week, one of these skills goes to Hermes' GEPA project, and you are asked about the result. GEPA calls paid
# models, and has been reported faulty: read docs/reference/improve.md first.
improvement:
  command:
    - TODO the python of the environment in which you installed hermes-agent-self-evolution
    - -m
    - evolution.skills.evolve_skill
    - --skill={skill}
    - --hermes-repo={dir}
  env: { HERMES_AGENT_REPO: "{dir}" }
  secrets: [OPENAI_API_KEY]
  candidate: output/{skill}/*/evolved_skill.md
  tests: [] # commands that a candidate must pass
  timeout: 2h
  estimated_cost_usd: 6 # a run costs about 2 to 10
  skills:
${inTurn.join("\n")}
`;
