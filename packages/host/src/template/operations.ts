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
`;
