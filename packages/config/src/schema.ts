import { CHANNELS, GATE_ACTIONS, LANGUAGES, RISKS } from "@hermes-action/base";
import * as v from "valibot";
import { pipeline, vault } from "./pipelines.js";
import { key, section, someOf } from "./shapes.js";
import * as is from "./values.js";

const source = key(is.label, "The label of the session in Hermes.");
const maxTurns = key(is.maxTurns, "The most tool rounds in one run.");
const profile = key(is.profile, "The Hermes profile. Unset: the active one.");
const timeout = key(is.timeout, "How long a run may take. Unset: 180 s for plan and draft, else 600 s.");
const guards = {
  require_approval_for: key(is.list(is.oneOf(RISKS)), "Unless this is empty, every execute needs an approval."),
  enforce_modes: key(is.flag, "False gives a direct plan or draft all of the preset's toolsets."),
  read_only_toolsets: key(is.list(is.toolset), "The toolsets that Hermes may have outside execute."),
};

const preset = section({
  description: key(is.text, "What the preset is for."),
  skills: key(is.list(is.skill), "Skills to preload. Hermes fails on one that it lacks."),
  toolsets: key(is.list(is.toolset), "Toolsets and MCP servers. Empty: Hermes' defaults."),
  profile,
  provider: key(is.label, "The model provider."),
  model: key(is.label, "The model."),
  source,
  max_turns: maxTurns,
  timeout_seconds: timeout,
  approve: key(is.approvalScope, "What a yes covers: the calls of a rehearsal (the default), or an open-ended task."),
  ...guards,
});

const endpoint = section({
  url: is.url,
  key_env: is.variableName,
  profile,
  read_only: v.optional(is.flag),
});

const gate = section({
  name: is.label,
  server: key(is.toolset, "An MCP server of Hermes'. Then `tools` are its own names."),
  tools: someOf(is.toolGlob),
  effect: key(is.oneOf(["read", "act"]), "Only such calls. Unset: both."),
  input: key(v.record(v.string(), is.pattern, "must be a map"), "Argument to regular expression. All must match."),
  within: key(someOf(is.nonEmptyText), "Directories, or {vault}. Every file that the call names must lie in one."),
  action: is.oneOf(GATE_ACTIONS),
  profiles: key(someOf(is.profile), "Unset: every profile."),
});

const server = section({
  reads: key(is.list(is.toolName), "Its tools that only read, besides those in the catalogue."),
});

const chatId = is.count(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

export const configSchema = section({
  runtime: v.optional(
    section({
      adapter: key(is.oneOf(["hermes-cli", "hermes-api"]), "How Hermes is reached."),
      command: key(is.nonEmptyText, "The Hermes program: a name on PATH, or a path from this file."),
      max_context_bytes: key(is.count(1, 16 * 1024 * 1024), "The limit for all context of one request."),
      timeout_seconds: timeout,
      kill_grace_seconds: key(is.duration(1, 0), "The time between SIGTERM and SIGKILL."),
      pass_env: key(is.list(is.variableName), "Further environment variables for Hermes."),
      endpoints: key(is.list(endpoint), "Hermes API servers, for the hermes-api adapter."),
    }),
  ),
  defaults: v.optional(
    section({
      mode: key(is.mode, "The mode when a request names none."),
      preset: key(is.label, "The preset when a request names none."),
      source,
      max_turns: maxTurns,
      profile,
    }),
  ),
  presets: key(v.record(is.label, preset, "must be a map of presets"), "Named sets of skills, toolsets and limits."),
  policy: v.optional(
    section({
      yolo: key(is.flag, "Lets execute run without an approval."),
      allow_yolo: key(is.flag, "False makes asking for yolo an error."),
      forward_yolo: key(is.flag, "With yolo, also switches off Hermes' own approval of dangerous commands."),
      ...guards,
      banned_providers: key(is.list(is.nonEmptyText), "Provider families, providers or models to refuse."),
    }),
  ),
  context: v.optional(
    section({
      roots: key(is.list(is.nonEmptyText), "Further directories from which MCP callers may name context files."),
      workspace: key(is.flag, "Whether read-only runs get a summary of the repository."),
      encoding: key(is.encoding, "The encoding of context files without a byte-order mark."),
    }),
  ),
  jobs: v.optional(
    section({
      max_concurrent: key(is.count(1, 1000), "Queued jobs wait while this many are running."),
      max_standby: key(
        is.count(0, 100),
        "The most Hermes processes that are started ahead and wait for a job. 0 starts none.",
      ),
      max_queued: key(is.count(1, 1_000_000), "The most jobs that may wait."),
      retention: key(is.duration(3650), "How long a finished job's answer is kept."),
    }),
  ),
  actions: v.optional(
    section({ retention: key(is.duration(87_600), "How long an action's arguments and result are kept.") }),
  ),
  approvals: v.optional(
    section({
      channels: key(is.list(is.oneOf(CHANNELS)), "Where a person may approve."),
      ttl: key(is.duration(24), "How long an approval waits for a decision."),
      unattended_ttl: key(is.duration(24), "The same, where nobody is expected to be watching."),
      max_pending: key(is.count(1, 100_000), "The most approvals that may wait."),
    }),
  ),
  mcp: v.optional(section({ wait: key(is.duration(1, 0), "How long an MCP call waits before it returns a job id.") })),
  language: key(is.oneOf(LANGUAGES), "The language of all that the bot says. Unset: en."),
  timezone: key(
    is.timeZone,
    "The owner's time zone, for the bot's times, a grant's end and days. Unset: the machine's.",
  ),
  telegram: v.optional(
    section({
      token_env: is.variableName,
      chat_id: chatId,
      approvers: someOf(is.count(1, Number.MAX_SAFE_INTEGER)),
      api_root: v.optional(is.url),
    }),
  ),
  slack: v.optional(section({ webhook_env: is.variableName })),
  secrets: v.optional(section({ env_file: key(is.nonEmptyText, "An owner-only dotenv file with secrets.") })),
  gate_wait: key(
    v.pipe(is.duration(1, 0), v.maxValue(270, "must be at most 270 s, to end before Hermes lets the call through")),
    "How long a tool call is held for an answer.",
  ),
  gates: key(is.list(gate), "Rules for Hermes' own tool calls. The first that matches decides."),
  servers: key(
    v.record(is.toolset, server, "must be a map of servers"),
    "MCP servers whose reading tools are all known.",
  ),
  pipelines: key(v.record(is.label, pipeline, "must be a map of pipelines"), "Steps that hand their answers on."),
  vault: key(vault, "The Obsidian vault."),
});

/** Configuration as it is written. */
export type ConfigInput = v.InferInput<typeof configSchema>;
/** One validated source of configuration, with durations in seconds. */
export type Layer = v.InferOutput<typeof configSchema>;
export type Preset = v.InferOutput<typeof preset>;
