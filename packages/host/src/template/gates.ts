const READS = '"get*", "list*", "search*", "read*", "fetch*", "find*", "query*", "retrieve*"';

/** The servers' own names for their tools differ, so a read is known by its verb, also after the server's name. */
const reads = (server: string, more = ""): string =>
  `  - name: read-${server}\n    server: ${server}\n    tools: [${READS}, "${server}_get*", "${server}_list*", "${server}_search*"${more}]\n    action: allow`;

export const GATES_YAML: string = String.raw`# Gates judge Hermes' single tool calls, also in work that it starts itself. The first match decides; no match allows.
# Each risky server has its known reads allowed, and all the rest gated. Compare them with your servers' tools:
#   hermes-action gate --explain mcp_gmail_send_email
gate_wait: 4m
gates:
  # Money: reading is free, each change needs you, and refunds are never automated.
  - { name: refunds, server: stripe, tools: ["*refund*"], action: deny }
${reads("stripe")}
  - { name: money, server: stripe, tools: ["*"], action: approve-each }

  # Mail, posts and direct messages: drafting is free, and sending needs you.
${reads("gmail", ', "create_draft", "draft_email"')}
  - { name: mail, server: gmail, tools: ["*"], action: approve }
${reads("slack")}
  - { name: slack, server: slack, tools: ["*"], action: approve }
  - { name: messages, tools: [send_message], action: approve }
  - name: read-pages
    server: playwright
    tools: [browser_navigate, browser_navigate_back, browser_snapshot, browser_take_screenshot, browser_wait_for, browser_close]
    action: allow
  # One post costs one tap, on its text, and not one for each click.
  - { name: browser, server: playwright, tools: ["*"], action: job-only }
  - { name: own-browser, tools: [browser_click, browser_type, browser_press, browser_console, browser_cdp, browser_dialog, computer_use], action: job-only }

  # Invitations, sharing and publishing reach other people too.
${reads("calendar")}
  - { name: calendar, server: calendar, tools: ["*"], action: approve }
${reads("drive")}
  - { name: drive, server: drive, tools: ["*"], action: approve }
${reads("notion", ', "notion_fetch"')}
  - { name: notion, server: notion, tools: ["*"], action: approve }

  # Hermes stays out of secrets, and out of the files that govern it.
  - name: secrets
    tools: [read_file, search_files, write_file, patch]
    input: { path: &secrets '(^|[\s/])(\.env(\.local)?|secrets\.env|auth\.json|mcp-tokens|\.ssh)([\s/]|$)|(config|state)/hermes-action|\.hermes-action' }
    action: deny
  - { name: secrets-patch, tools: [patch], input: { patch: *secrets }, action: deny }
  - name: own-files
    tools: [write_file, patch]
    input: { path: &own '(config\.yaml|SOUL\.md|jobs\.json|package\.json)(\s|$)|\.hermes/(.*/)?(scripts|hooks|plugins)/|LaunchAgents|systemd|/\.\w*(rc|profile|env)(\s|$)' }
    action: approve-each
  - { name: own-files-patch, tools: [patch], input: { patch: *own }, action: approve-each }
  - { name: read-schedules, tools: ["cronjob*"], input: { action: "^list$" }, action: allow }
  - { name: schedules, tools: ["cronjob*"], action: approve-each }

  # Merging, deploying and infrastructure need you each time. Patterns over commands are tripwires, not walls.
  - name: merge
    tools: [terminal]
    input: { command: '\bgh\b.*\bmerge\b|\bgit\b.*\bpush\b.*([\s:/](main|master)(\s|$)|\s(--force|-f\b|--delete|--mirror|--all|\+))' }
    action: approve-each
  - name: deploy
    tools: [terminal]
    input: { command: '\b(deploy|publish|terraform|tofu|pulumi|kubectl|helm|aws|gcloud|az|vercel|netlify|flyctl|wrangler|heroku|docker|ssh|sudo|launchctl|systemctl|tailscale)\b|\bgh\s+(release|workflow|secret|repo)\b' }
    action: approve-each
  - { name: own-commands, tools: [terminal], input: { command: '\bhermes(-action)?\s|\.hermes\b|secrets\.env' }, action: approve-each }
  - { name: dev-shell, tools: [terminal, "process*"], action: allow, profiles: [dev] }
  - { name: shell, tools: [terminal, "process*", execute_code], action: approve }
`;
