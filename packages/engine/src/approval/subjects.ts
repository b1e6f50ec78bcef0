// The four things that a person can be asked to allow, each as the store takes it.
import { existsSync } from "node:fs";
import { type ApprovalPolicy, type Decision, homeDirectory, type RunSpec, sha256 } from "@hermes-action/base";
import { type ApprovalSpec, type JobEnvironment, type NewApproval, type Summary, summarise } from "@hermes-action/jobs";
import { detectRisks, type Gate, readNesting, toolsetsFor } from "@hermes-action/policy";
import { basicEnvironment, type CommandQuestion } from "@hermes-action/runtime";
import type { ConfigContext } from "../context/context.js";
import { approvalPolicyOf } from "../resolve/approval-policy.js";
import { captureEnvironment } from "../resolve/environment.js";
import { runSpecOf } from "../resolve/run-spec.js";
import type { PreparedRun } from "../run/prepare.js";
import { callRequest } from "../views/approvals.js";
import type { HookCall } from "./hook-call.js";

const FOLLOW_UP_TURNS = 5;
const FOLLOW_UP_SECONDS = 600;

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

export function taskApproval(
  run: RunSpec,
  { policy, preparation }: ApprovalSpec,
  environment: JobEnvironment,
): NewApproval {
  const { command, cwd } = run.settings;
  return { subject: { kind: "task", run, preparation }, summary: summarise(run), policy, command, cwd, environment };
}

/** With `mayFollowUp`, and a tool that a job can be given, it holds the run that makes the call after a late yes. */
export function callApproval(context: ConfigContext, gate: Gate, call: HookCall, mayFollowUp: boolean): NewApproval {
  const { config, env } = context;
  const { tool, profile } = call;
  const { command, timeout_seconds = FOLLOW_UP_SECONDS, kill_grace_seconds } = config.runtime;
  const cwd = call.cwd && existsSync(call.cwd) ? call.cwd : homeDirectory(env);
  const summary = summaryOf(
    `${tool.replaceAll("_", " ")} ${call.values.get("command") ?? ""} ${gate.server ?? ""}`,
    call.hash,
  );
  const toolsets = mayFollowUp ? toolsetsFor(tool, gate) : undefined;
  const decision: Decision = {
    ...{ mode: "execute", requestedMode: "execute", preset: "default", yolo: false, forwardYolo: false },
    ...{ detectedRisks: summary.detectedRisks, toolsets, withheldToolsets: [], enforcement: "none" },
  };
  const limits = { maxTurns: FOLLOW_UP_TURNS, timeoutSeconds: timeout_seconds, killGraceSeconds: kill_grace_seconds };
  const settings = { command, cwd, skills: [], profile, source: config.defaults.source, ...limits };
  const followUp =
    toolsets && runSpecOf({ decision, settings }, { request: callRequest(tool), context: [], draft: call.input });
  return {
    subject: { kind: "call", profile, tool, gate: gate.name, arguments: call.input, followUp },
    summary: { ...summary, tool, gate: gate.name, profile },
    policy: approvalPolicyOf(context, { unattended: true }),
    command,
    cwd,
    environment: captureEnvironment(context, readNesting(env).depth),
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
