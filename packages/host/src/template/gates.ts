const READS = '"get*", "list*", "search*", "read*", "fetch*", "find*", "query*", "retrieve*"';

// Where a command begins, so that a word in a commit message or a prompt for Codex does not count.
const START = String.raw`(^|[;&|(\x60\n]|-c\s+\W)\s*((env|exec|xargs|time|\w+=\S*)\s+)*(\S*/)?`;
const DEPLOYERS =
  "terraform|tofu|pulumi|kubectl|helm|aws|gcloud|az|vercel|netlify|fly|flyctl|wrangler|heroku|docker|ssh|sudo|launchctl|systemctl|tailscale";

/** The servers' own names for their tools differ, so a read is known by its verb, also after the server's name. */
const reads = (server: string, more = ""): string =>
  `  - name: read-${server}\n    server: ${server}\n    tools: [${READS}, "${server}_get*", "${server}_list*", "${server}_search*"${more}]\n    action: allow`;

export const GATES_YAML: string = String.raw`# Gates judge Hermes' single tool calls, also in work that it starts itself. The first match decides; no match allows.
# Each risky server has its known reads allowed, and all the rest gated. Compare them with your servers' tools:
#   hermes-action gate --explain mcp_gmail_send_email
gate_wait: 4m
gates:
  # Money: reading is free, each change needs you, and refunds are never automated.
${reads("stripe", ", stripe_api_read, stripe_api_search, stripe_api_details")}
  - { name: list-refunds, tools: ["*_list_refunds", "*_get_refund*", "*_retrieve_refund*"], action: allow }
  - { name: refunds, tools: ["*refund*"], action: deny }
${["path", "stripe_api_operation_id"].map((argument) => `  - { name: refunds-by-${argument}, server: stripe, tools: ["*"], input: { ${argument}: "[Rr]efund" }, action: deny }`).join("\n")}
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

  # Files: the vault is free. Any other could be a secret, or a program that this machine runs.
  - name: secrets
    tools: &files [read_file, search_files, write_file, patch]
    input: { path: &secrets '(^|[\s/])(\.env(?!\.(example|sample))(\.\w+)*|secrets\.env|auth\.json|browser\.json|mcp-tokens|\.ssh)([\s/]|$)|(config|state)/hermes-action|\.hermes-action' }
    action: deny
  - { name: secrets-patch, tools: [patch], input: { patch: *secrets }, action: deny }
  - name: own-files
    tools: [write_file, patch]
    input: { path: &own 'package\.json(\s|$)|(^|[\s/])\.(hermes|obsidian|git|gitconfig|codex|local|config|\w*(rc|profile))([\s/]|$)|hermes-action|LaunchAgents' }
    action: approve-each
  - { name: own-files-patch, tools: [patch], input: { patch: *own }, action: approve-each }
  - { name: vault-files, tools: *files, within: ["{vault}"], action: allow }
  - { name: dev-files, tools: *files, action: allow, profiles: [dev] } # it has a shell anyway
  - { name: root-files, tools: *files, action: approve, profiles: [default] }
  - { name: files, tools: *files, action: approve-each }
  - { name: read-schedules, tools: ["cronjob*"], input: { action: "^list$" }, action: allow }
  - { name: schedules, tools: ["cronjob*"], action: approve-each }

  # Merging, deploying and infrastructure need you each time. Patterns over commands are tripwires, not walls.
  - name: merge
    tools: [terminal]
    input: { command: '${START}gh\s+(\S+\s+){0,2}pr\s+merge\b|/pulls/\S+/merge|/merges\b|mergePullRequest|AutoMerge' }
    action: approve-each
  - name: push # any but a plain push of one named branch
    tools: [terminal]
    input: { command: '${START}git\s+(-\S+\s+\S+\s+)*push\b(?!\s+((-u|--set-upstream)\s+)?\w+\s+(?!(main|master|HEAD|refs/\S*)(?![\w/-]))\w[\w./-]*(\s+2>&1)?\s*($|[;&|)\n]))' }
    action: approve-each
  - name: deploy
    tools: [terminal]
    input: { command: '${START}((npx\s+)?(${DEPLOYERS})(\s|$)|(npm|pnpm|yarn|make|cargo)\s+(run\s+)?(deploy|publish|release)|\S*deploy|gh\s+(release|workflow|secret|repo)\s+(?!view|list|clone|download))' }
    action: approve-each
  - name: dependencies
    tools: [terminal]
    input: { command: '${START}(npm|pnpm|yarn|bun)\s+(add|i|install|remove|uninstall|update|pkg)\s+(-\S+\s+)*[\w@](?!>)|(>|${START}(sed\s+-i|mv|cp|rm|tee)\s[^;&|]*)\s*\S*package\.json' }
    action: approve-each
  - name: own-commands
    tools: [terminal]
    input: { command: '${START}hermes(-action)?\s|\.hermes\b|HERMES_HOME|secrets\.env|(>|${START}(cat|sed|mv|cp|rm|tee|source|grep)\s[^;&|]*)(\s|/|(?<=>))\.env\b' }
    action: approve-each
  - { name: dev-shell, tools: [terminal, "process*"], action: allow, profiles: [dev] }
  - { name: shell, tools: [terminal, "process*", execute_code], action: approve }
`;
