# hermes-action settings. They lie over ~/.config/hermes-action/config.yaml.
# A project file may define presets and tighten policy. Anything that could
# loosen policy or change what runs needs `hermes-action trust`.

defaults:
  mode: plan # plan, draft, request-approval or execute
  preset: default

# Outside execute, Hermes gets only a preset's read-only toolsets.
presets:
  default:
    description: No extra skills. In execute, Hermes' default toolsets.
    skills: []
    toolsets: []

  research:
    description: Look things up and sum them up.
    toolsets: [web, terminal, file]

  coding:
    description: Inspect a repository and check how it runs.
    toolsets: [terminal, file]
    # Hermes fails on a skill that it lacks, so install these first.
    # skills: [developer-assurance-and-validation, runtime-debugging]

# policy:
#   allow_yolo: false
#   banned_providers: [deepseek]

# runtime:
#   timeout_seconds: 10m
