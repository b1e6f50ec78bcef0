packages:
  - packages/*
  - apps/*
  - fixtures

engineStrict: true

catalog:
  "@modelcontextprotocol/sdk": 1.32.3
  "@valibot/to-json-schema": 1.8.1
  fast-check: 4.11.1
  pino: 10.4.0
  valibot: 1.6.0
  vitest: 4.1.12
  # For the MCP SDK, which builds all its schemas at the start. Zod 3 takes several times as long for that.
  zod: 4.6.7

# Otherwise there are two copies of vitest, and test files that share a process get the wrong one.
overrides:
  "@types/node": 20.19.43
  # Only the optimiser's library brings it.
  "vitest>@opentelemetry/api": "-"

# It ships its binaries; the script only compiles where none fits.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  # Its script only copies skills for coding agents.
  - "@ax-llm/ax"
