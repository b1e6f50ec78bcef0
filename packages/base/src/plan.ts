import type { Enforcement, Mode, Risk } from "./modes.js";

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
