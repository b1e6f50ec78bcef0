// The four things that a person can be asked to allow, each as the store takes it.
import {
  type ApprovalPolicy,
  BridgeError,
  compact,
  homeDirectory,
  type RunOptions,
  type RunSpec,
  sha256,
  unlessFaulty,
} from "@hermes-action/base";
import {
  type ApprovalSpec,
  type Batch,
  type JobEnvironment,
  type JobRecord,
  type NewAction,
  type NewApproval,
  type Origin,
  type Summary,
  summarise,
} from "@hermes-action/jobs";
import { detectRisks, NO_MCP, readNesting } from "@hermes-action/policy";
import { activeProfile, basicEnvironment, type CommandQuestion } from "@hermes-action/runtime";
import { homeFor, readCronJobs } from "@hermes-action/runtime/home";
import type { HermesCall } from "@hermes-action/runtime/hook";
import { originOf } from "../context/audit.js";
import type { ConfigContext } from "../context/context.js";
import { withTitle } from "../context/title.js";
import { approvalPolicyOf } from "../resolve/approval-policy.js";
import { captureEnvironment } from "../resolve/environment.js";
import type { PreparedRun } from "../run/prepare.js";

const COMMIT_SECONDS = 600;

/** Exactly what a yes to a skill's change permits: one file, from one content to another, each as its SHA-256. */
export interface SkillChange {
  skill: string;
  profile: string;
  path: string;
  before: string;
  after: string;
}

/** The approval keeps this after the diff is erased, and so can tell its change from any other. */
export const fingerprintOf = ({ skill, profile, path, before, after }: SkillChange): string =>
  sha256(JSON.stringify(["skill", skill, profile, path, before, after]));

function summaryOf(words: string, promptFingerprint: string): Summary {
  const labels = { requestedMode: "execute", effectiveMode: "execute", presetName: "default" } as const;
  return { ...labels, detectedRisks: detectRisks(words), promptFingerprint };
}

const withoutSecrets = (env: JobEnvironment["env"]): JobEnvironment => ({
  env: basicEnvironment(env),
  secretsPath: "",
  secretNames: [],
  depth: 0,
});

/** Only the bridge that has `injectedRuntime` can run such a task, so only it may approve. */
export function taskApproval(
  run: RunSpec,
  { policy, preparation }: ApprovalSpec,
  environment: JobEnvironment,
  injectedRuntime?: string,
): NewApproval {
  const { command, cwd } = run.settings;
  const local = injectedRuntime && {
    channels: policy.channels.filter((name) => name === "local"),
    telegram: undefined,
    slack: undefined,
  };
  const subject = { kind: "task", run, preparation, injectedRuntime } as const;
  return { subject, summary: summarise(run), policy: { ...policy, ...local }, command, cwd, environment };
}

function cronJobName(home: string, id: string): string {
  // A call is not blocked for want of a name.
  const name = unlessFaulty(() => readCronJobs(home))?.find((job) => job.id === id)?.name;
  return typeof name === "string" && name ? name : id;
}

/** For a call from one of Hermes' own sessions. */
export function callOrigin(
  context: ConfigContext,
  { profile, sessionId, parentSessionId }: HermesCall & { profile: string },
): Origin {
  const cronJob = /^cron_([^_]+)_/.exec(parentSessionId ?? sessionId ?? "")?.[1];
  const where = cronJob ? `its cron job ${cronJob}` : "a session of its own";
  const title = cronJob ? `Cron job: ${cronJobName(homeFor(context.env, profile), cronJob)}` : `Session of ${profile}`;
  const origin = { ...originOf(context), principal: `hermes:${profile}`, askedBy: `hermes:${profile}, in ${where}` };
  return withTitle(origin, title, context);
}

/** A commit is the job's own Hermes, with its time limit and its step's check, but without a model. */
function commitOptions(
  { config, env }: Pick<ConfigContext, "config" | "env">,
  { profile }: NewAction,
  job: JobRecord | undefined,
): RunOptions {
  const { runtime, defaults } = config;
  const own = job?.scope?.options;
  const {
    command = runtime.command,
    cwd = homeDirectory(env),
    killGraceSeconds = runtime.kill_grace_seconds,
  } = own?.settings ?? {};
  const labels = { preset: own?.decision.preset ?? "default", detectedRisks: [], yolo: false, forwardYolo: false };
  // A home that is no profile has no name that Hermes would take for it.
  const isNameless =
    job?.profile === profile && own?.settings.profile === undefined && activeProfile(env) === undefined;
  return {
    decision: {
      mode: "execute",
      requestedMode: "execute",
      toolsets: [NO_MCP],
      withheldToolsets: [],
      enforcement: "none",
      ...labels,
    },
    settings: compact({
      ...{ command, cwd, killGraceSeconds, skills: [], source: defaults.source, maxTurns: 0 },
      profile: isNameless ? undefined : profile,
      timeoutSeconds: own?.settings.timeoutSeconds ?? runtime.timeout_seconds ?? COMMIT_SECONDS,
      check: own?.settings.check,
      rules: own?.settings.rules,
    }),
  };
}

/** The approval that an action joins. A job's is on its submitter's terms; any other is on the user's. */
export function batchFor(context: ConfigContext, action: NewAction, job: JobRecord | undefined): Batch {
  const { origin, name, server = "", gate, profile, args = "" } = action;
  const options = commitOptions(context, action, job);
  const summary = summaryOf(`${name.replaceAll("_", " ")} ${server} ${action.timing === "command" ? args : ""}`, "");
  return {
    origin,
    subject: { kind: "calls", options },
    summary: {
      ...summary,
      presetName: options.decision.preset,
      profile,
      ...(job?.kind !== "rehearsal" && { tool: name, gate }),
    },
    policy: job?.scope?.policy ?? approvalPolicyOf(context, { unattended: true }),
    command: options.settings.command,
    cwd: options.settings.cwd,
    environment: job?.scope?.environment ?? captureEnvironment(context, readNesting(context.env).depth),
  };
}

/** For a command that follows from a job's work but is no part of it, and so is made without the job's check. */
export function followUpBatch(
  context: Pick<ConfigContext, "config" | "env">,
  action: NewAction,
  job: JobRecord,
  comment: string,
): Batch {
  const { policy, environment } = job.scope ?? {};
  if (!policy || !environment) throw new BridgeError("store_corrupt", "The job has lost its terms of approval.", "");
  const { decision, settings } = commitOptions(context, action, job);
  const { origin, profile, name: tool, gate, args = "" } = action;
  return {
    ...{ origin, policy, environment, command: settings.command, cwd: settings.cwd },
    subject: { kind: "calls", options: { decision, settings: compact({ ...settings, check: undefined }) }, comment },
    summary: { ...summaryOf(args, ""), presetName: decision.preset, profile, tool, gate },
  };
}

export function commandApproval(
  { spec, env }: PreparedRun,
  profile: string,
  { command, description }: CommandQuestion,
  policy: ApprovalPolicy,
): NewApproval {
  const { settings, decision } = spec;
  const summary = summaryOf(`${description} ${command}`, sha256(command));
  return {
    subject: { kind: "command", profile, endpoint: settings.routing?.endpoint?.url ?? "", command, description },
    summary: { ...summary, presetName: decision.preset, tool: "terminal", gate: "dangerous-command", profile },
    policy,
    command: settings.command,
    cwd: settings.cwd,
    environment: withoutSecrets(env),
  };
}

export function skillApproval(context: ConfigContext, change: SkillChange, scores: string, diff: string): NewApproval {
  const { skill, profile, path } = change;
  const added = diff.split("\n").filter((line) => line.startsWith("+"));
  return {
    subject: { kind: "skill", profile, name: skill, path, scores, diff },
    summary: { ...summaryOf(added.join("\n"), fingerprintOf(change)), skill, profile },
    policy: approvalPolicyOf(context, { unattended: true }),
    command: context.config.runtime.command,
    cwd: context.cwd,
    environment: withoutSecrets(context.env),
  };
}
