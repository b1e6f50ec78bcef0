import type { Channel, Enforcement, Mode, Risk } from "./modes.js";

export type Env = Readonly<Record<string, string | undefined>>;

export interface ContextDocument {
  /** The last two are ours, and serve a read-only run only. */
  kind: "file" | "text" | "workspace" | "rejected-draft";
  name: string;
  text: string;
}

/** What policy decided about a request. */
export interface Decision {
  mode: Mode;
  requestedMode: Mode;
  preset: string;
  yolo: boolean;
  detectedRisks: Risk[];
  /** Absent means Hermes' own defaults. Never empty, because Hermes reads an empty list as "all". */
  toolsets?: string[];
  withheldToolsets: string[];
  enforcement: Enforcement;
  /** Whether Hermes' own approval of dangerous commands is switched off. */
  forwardYolo: boolean;
}

/** One of Hermes' API servers. It says where the key is, never what it is. */
export interface Endpoint {
  url: string;
  keyEnv: string;
  secretsPath: string;
}

/** Where, by whom and for how long a yes can be given. */
export interface Terms {
  channels: Channel[];
  /** How long the approval waits for a decision. */
  pendingMs: number;
  /** Where it is sent, and who may decide there. */
  telegram?: { chatId: number; approvers: number[] };
  slack?: true;
  /** Where the submitter's policy can be read again: a stated file, the usual files, or nowhere. */
  policy: { configPath: string } | "discovered" | "inline";
}

/** For when Hermes asks about a dangerous command. */
export interface CommandTerms extends Terms {
  maxPending: number;
}

/** Which way a run takes to Hermes, and why. */
export interface Routing {
  reason: string;
  /** Absent means the command line. */
  endpoint?: Endpoint;
  /** A person approves this very route, so the command line may not take over. */
  binding?: true;
  /** Without them, every dangerous command is denied. */
  commands?: CommandTerms;
  warnings: string[];
}

/** What must hold after an execute step of a pipeline. */
export interface StepCheck {
  /** A line for /bin/sh, or a program and its arguments. */
  command?: string | string[];
  /** Files that must be as they were. */
  protect?: string[];
}

/** Where and how Hermes runs. */
export interface RunSettings {
  command: string;
  cwd: string;
  skills: string[];
  profile?: string;
  provider?: string;
  model?: string;
  source: string;
  maxTurns: number;
  /** The session to continue. */
  resume?: string;
  timeoutSeconds: number;
  killGraceSeconds: number;
  /** Only under the hermes-api adapter. A plan without it takes the command line. */
  routing?: Routing;
  check?: StepCheck;
}

/** Everything that a run needs, as plain data. Once resolved, nothing in it changes. */
export interface Plan {
  request: string;
  context: ContextDocument[];
  /** The draft that a person approved, which an `execute` must carry out. */
  draft?: string;
  /** The envelope that Hermes receives. */
  prompt: string;
  decision: Decision;
  settings: RunSettings;
  /** Set where the plan only makes one held tool call, whose arguments are the draft. */
  call?: { tool: string; gate: string; profile: string; canFollowUp: boolean };
  /** Set where the plan only stands for a change to a skill, whose diff is the draft. No Hermes runs it. */
  skill?: { name: string; profile: string; path: string };
}

/** A secret of one run, in Hermes' environment. By it the gate knows which job a tool call comes from. */
export const RUN_SECRET = "HERMES_ACTION_JOB";

/**
 * From 0.18, Hermes hides unknown HERMES_ variables from the scripts of its execute_code tool. What must reach all
 * of its children therefore also goes under a prefix that it keeps.
 */
export const KEPT_PREFIX = "XDG_";

/** The session label when the user chose none. */
export const DEFAULT_SOURCE = "external-agent";
