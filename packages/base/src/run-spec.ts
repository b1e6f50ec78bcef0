// What a run is made from. The store keeps these as JSON, so a change here needs a migration.
import * as v from "valibot";
import { CHANNELS, ENFORCEMENTS, GATE_ACTIONS, MODES, RISKS } from "./modes.js";

export type Env = Readonly<Record<string, string | undefined>>;

export const ContextDocument = v.object({
  /** Those after the first three are ours, and serve only a run that cannot act. */
  kind: v.picklist(["file", "text", "output-schema", "workspace", "rejected-draft", "receipts", "answer", "problems"]),
  name: v.string(),
  text: v.string(),
});
export type ContextDocument = v.InferOutput<typeof ContextDocument>;

/** What policy decided about a request. */
export const Decision = v.object({
  mode: v.picklist(MODES),
  requestedMode: v.picklist(MODES),
  preset: v.string(),
  yolo: v.boolean(),
  detectedRisks: v.array(v.picklist(RISKS)),
  /** Absent means Hermes' own defaults. Never empty, because Hermes reads an empty list as "all". */
  toolsets: v.optional(v.array(v.string())),
  withheldToolsets: v.array(v.string()),
  enforcement: v.picklist(ENFORCEMENTS),
  /** Whether Hermes' own approval of dangerous commands is switched off. */
  forwardYolo: v.boolean(),
});
export type Decision = v.InferOutput<typeof Decision>;

/** One of Hermes' API servers. It says where the key is, never what it is. */
export const Endpoint = v.object({ url: v.string(), keyEnv: v.string(), secretsPath: v.string() });
export type Endpoint = v.InferOutput<typeof Endpoint>;

/** Where a caller's config can be read again: a stated file, the usual files, or nowhere. */
export const ConfigOrigin = v.union([v.object({ configPath: v.string() }), v.picklist(["discovered", "inline"])]);
export type ConfigOrigin = v.InferOutput<typeof ConfigOrigin>;

/** Where, by whom and for how long a yes can be given. It is fixed with the approval, so no config can widen it. */
export const ApprovalPolicy = v.object({
  channels: v.array(v.picklist(CHANNELS)),
  /** How long the approval waits for a decision. */
  pendingMs: v.number(),
  /** How long the approved job may wait to start. */
  ttlMs: v.number(),
  /** Where it is sent, and who may decide there. */
  telegram: v.optional(v.object({ chatId: v.number(), approvers: v.array(v.number()) })),
  slack: v.optional(v.literal(true)),
  configOrigin: ConfigOrigin,
});
export type ApprovalPolicy = v.InferOutput<typeof ApprovalPolicy>;

/** Which way a run takes to Hermes, and why. */
export const Routing = v.object({
  reason: v.string(),
  /** Absent means the command line. */
  endpoint: v.optional(Endpoint),
  /** For when Hermes asks about a dangerous command. Without it, every such command is denied. */
  commands: v.optional(v.object({ ...ApprovalPolicy.entries, maxPending: v.number() })),
  warnings: v.array(v.string()),
});
export type Routing = v.InferOutput<typeof Routing>;

export const MERGE_METHODS = ["squash", "merge", "rebase"] as const;

/** What must hold after an execute step of a pipeline. */
export const StepCheck = v.object({
  /** A line for /bin/sh, or a program and its arguments. */
  command: v.optional(v.union([v.string(), v.array(v.string())])),
  /** Files that must be as they were. */
  protect: v.optional(v.array(v.string())),
  /** Its commits must be in a pull request. With `merge`, a person is then asked to merge that. */
  pullRequest: v.optional(v.object({ merge: v.optional(v.picklist(MERGE_METHODS)) })),
});
export type StepCheck = v.InferOutput<typeof StepCheck>;

const texts = v.array(v.string());

export const GateRule = v.object({
  name: v.string(),
  server: v.optional(v.string()),
  tools: texts,
  /** Only calls that read, or only those that act. */
  effect: v.optional(v.picklist(["read", "act"])),
  /** Argument to regular expression. All must match. */
  input: v.optional(v.record(v.string(), v.string())),
  /** Directories, one of which must hold each file that the call names. */
  within: v.optional(texts),
  action: v.picklist(GATE_ACTIONS),
  profiles: v.optional(texts),
});
export type GateRule = v.InferOutput<typeof GateRule>;

/** What a run's tool calls are judged by, besides the user's own config as it is at the time of each. */
export const CallRules = v.object({
  gates: v.array(GateRule),
  readOnlyToolsets: texts,
  servers: v.optional(v.record(v.string(), v.object({ reads: v.optional(texts) }))),
  /** How long its actions' arguments and results are kept. */
  retentionMs: v.number(),
});
export type CallRules = v.InferOutput<typeof CallRules>;

/** A run in which reads are real, and each action is recorded instead of made. */
export const Rehearsal = v.object({
  /** Those that the plugin stands in for. Absent means Hermes' defaults. */
  toolsets: v.optional(texts),
  /** Where it may read local files. Absent means anywhere but credentials and `secretPaths`. */
  roots: v.optional(texts),
  secretPaths: texts,
});
export type Rehearsal = v.InferOutput<typeof Rehearsal>;

/** The only toolset of a rehearsal or a task that has tools which act. It is empty unless our plugin fills it. */
export const PLUGIN_TOOLSET = "hermes_action";

/** Our copy of a file that the caller attached. */
export const Attachment = v.object({ name: v.string(), path: v.string(), bytes: v.number(), sha256: v.string() });
export type Attachment = v.InferOutput<typeof Attachment>;

/** Where and how Hermes runs. */
export const RunSettings = v.object({
  command: v.string(),
  cwd: v.string(),
  skills: v.array(v.string()),
  profile: v.optional(v.string()),
  provider: v.optional(v.string()),
  model: v.optional(v.string()),
  source: v.string(),
  maxTurns: v.number(),
  /** The session to continue. */
  resume: v.optional(v.string()),
  timeoutSeconds: v.number(),
  killGraceSeconds: v.number(),
  /** Only under the hermes-api adapter. A run without it takes the command line. */
  routing: v.optional(Routing),
  check: v.optional(StepCheck),
  rules: v.optional(CallRules),
  rehearsal: v.optional(Rehearsal),
  /** The local toolsets that Hermes asked a task for. The task opens no others. */
  opens: v.optional(v.array(v.string())),
  attachments: v.optional(v.array(Attachment)),
  /** The path of the attachment that Hermes shows to its model. */
  image: v.optional(v.string()),
  /** Where the request may leave files for its caller. */
  outputFolder: v.optional(v.string()),
});
export type RunSettings = v.InferOutput<typeof RunSettings>;

/** A run without its words. */
export const RunOptions = v.object({ decision: Decision, settings: RunSettings });
export type RunOptions = v.InferOutput<typeof RunOptions>;

/** Everything that a run needs, as plain data. Once resolved, nothing in it changes. */
export const RunSpec = v.object({
  ...RunOptions.entries,
  request: v.string(),
  context: v.array(ContextDocument),
  /** The draft that a person approved, which an `execute` must carry out. */
  draft: v.optional(v.string()),
  /** The envelope that Hermes receives. */
  prompt: v.string(),
});
export type RunSpec = v.InferOutput<typeof RunSpec>;

/** A secret of one run, in Hermes' environment. By it the gate knows which job a tool call comes from. */
export const RUN_SECRET = "HERMES_ACTION_JOB";

/**
 * From 0.18, Hermes hides unknown HERMES_ variables from the scripts of its execute_code tool. What must reach all
 * of its children therefore also goes under a prefix that it keeps.
 */
export const KEPT_PREFIX = "XDG_";

/** The session label when the user chose none. */
export const DEFAULT_SOURCE = "external-agent";

/** Set for Hermes and inherited by its commands, so that each can be traced to its run, also without its parent. */
export const RUN_MARKER = `${KEPT_PREFIX}HERMES_ACTION_RUN`;
